// Owns the modal dialog and the toasts.
#include "common/base/text.h"
#include "statesvc/machine.h"

enum { TOASTS_KEPT = 8, TOAST_LIMIT = 600, DIALOG_LIMIT = 4000 };

void open_dialog(machine *m, dialog_kind kind, const char *text, uint32_t subject) {
    state_set(m->state, PART_dialog,
              &(dialog_state){kind, text_clipped(&m->scratch, text, DIALOG_LIMIT), subject});
    m->dialog_opened = true;
}

bool dialog_accepted(const machine *m, dialog_kind kind) {
    return m->entry->type == COMMAND_close_dialog && !m->dialog_opened && m->state->dialog->kind == kind &&
           m->entry->close_dialog->yes;
}

void raise_toast(machine *m, bool error, const char *format, ...) {
    app_state *s = m->state;
    const char *text = text_clipped(&m->scratch, FORMAT_ARGUMENTS(&m->scratch, format), TOAST_LIMIT);
    uint32_t number = s->toasts.count ? s->toasts.rows[s->toasts.count - 1]->number + 1 : 1;
    state_put(s, PART_toasts, &(toast){number, error, text, m->entry->at});
    while (s->toasts.count > TOASTS_KEPT) state_remove(s, PART_toasts, s->toasts.rows[0]->number);
}

// A script or a capture plays on without closing popups, whose text is in the chat as well.
static bool plays_on(const message *entry) {
    return entry->type == EVENT_use_sent || entry->type == EVENT_give_sent ||
           entry->type == EVENT_answer_sent || entry->type == EVENT_talk_sent ||
           entry->type == EVENT_abandon_sent;
}

static void apply(machine *m, const message *entry) {
    if (m->state->dialog->kind == DIALOG_POPUP && plays_on(entry)) state_clear(m->state, PART_dialog);
    if (entry->type == COMMAND_close_dialog && !m->dialog_opened) state_clear(m->state, PART_dialog);
    if (entry->type == EVENT_trouble) raise_toast(m, true, "%s", entry->trouble->text);
}

static void reset(machine *m) {
    state_clear(m->state, PART_dialog);
    state_clear(m->state, PART_toasts);
}

const owner dialog_owner = {.apply = apply, .reset = reset};
