// Owns the modal dialog and the toasts.
#include "statesvc/owners/dialog.h"

#include "common/base/text.h"
#include "statesvc/owners/entry.h"

enum { TOASTS_KEPT = 8, TOAST_LIMIT = 600, DIALOG_LIMIT = 4000 };

void dialog_open(machine *m, dialog_kind kind, const char *text, uint32_t subject) {
    state_set(m->state, PART_dialog,
              &(dialog_state){.kind = kind,
                              .number = m->state->dialog->number + 1,
                              .text = text_clipped(&m->scratch, text, DIALOG_LIMIT),
                              .subject = subject});
    m->dialog_opened = true;
}

void dialog_close(machine *m) {
    state_set(m->state, PART_dialog, &(dialog_state){.number = m->state->dialog->number});
}

bool dialog_accepted(const machine *m, dialog_kind kind) {
    return m->entry->type == COMMAND_close_dialog && !m->dialog_opened && m->state->dialog->kind == kind &&
           m->entry->close_dialog->yes;
}

void dialog_raise_toast(machine *m, bool error, const char *format, ...) {
    app_state *s = m->state;
    const char *text = text_clipped(&m->scratch, FORMAT_ARGUMENTS(&m->scratch, format), TOAST_LIMIT);
    uint32_t number = s->toasts.count ? s->toasts.rows[s->toasts.count - 1]->number + 1 : 1;
    state_put(s, PART_toasts,
              &(toast){.number = number, .error = error, .text = text, .raised = m->entry->at});
    while (s->toasts.count > TOASTS_KEPT) state_remove(s, PART_toasts, s->toasts.rows[0]->number);
}

// Scripts and captures never close a popup, so the next action does. Its text is in the chat as well.
static bool is_player_action(const message *entry) {
    return entry->type == EVENT_use_sent || entry->type == EVENT_give_sent ||
           entry->type == EVENT_answer_sent || entry->type == EVENT_talk_sent ||
           entry->type == EVENT_abandon_sent || entry->type == EVENT_pickup_sent ||
           entry->type == EVENT_equip_sent;
}

static void apply(machine *m, const message *entry) {
    if (m->state->dialog->kind == DIALOG_POPUP && is_player_action(entry) && !m->hidden_from_chat)
        dialog_close(m);
    if (entry->type == COMMAND_close_dialog && !m->dialog_opened) dialog_close(m);
    if (entry->type == EVENT_trouble) dialog_raise_toast(m, true, "%s", entry->trouble->text);
}

static void reset(machine *m) {
    dialog_close(m);
    state_clear(m->state, PART_toasts);
}

const owner dialog_owner = {.apply = apply, .reset = reset};
