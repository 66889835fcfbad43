// Things that several controllers present in the same way.
#include "uiproc/screens/controller/present.h"

void present_text_or_hide(element *e, const char *text) {
    widget_set_visible(e, *text);
    widget_set_text(e, text);
}

void present_empty_state(element *e, bool empty, const char *text) {
    present_text_or_hide(e, empty ? text : "");
}

const char *present_count(frame *f, size_t count, const char *noun) {
    return arena_format(f->memory, "%zu %s%s", count, noun, count == 1 ? "" : "s");
}

bool present_pressed(frame *f, const element *button, int key, unsigned modifiers) {
    return widget_clicked(button) || frame_take_key(f, key, modifiers);
}

void present_ledger_button(frame *f, element *root) {
    if (present_pressed(f, frame_find(f, root, OPEN_LEDGER), 'L', 0))
        frame_send(f, command_of(show_ledger, .open = true));
}

static uint32_t tone_of(contract_standing standing) {
    switch (standing) {
    case CONTRACT_IN_PROGRESS: return TONE_BUSY;
    case CONTRACT_READY: return TONE_GOOD;
    case CONTRACT_WAITING: return TONE_WAITING;
    case CONTRACT_DONE: break;
    }
    return TONE_QUIET;
}

void present_contract_status(frame *f, const contract_row *row, element *status, element *meter) {
    widget_set_text(status, row->status.text);
    widget_set_state(status, tone_of(row->standing));
    widget_set_visible(meter, row->target);
    widget_set_value(meter, row->target ? (double)row->count / row->target : 0);
    widget_set_state(meter, row->count >= row->target ? TONE_GOOD : 0);
    frame_wake_at(f, present_tick_after(row->changes_at));
}

bool present_has_timer(const contract_row *row) {
    return row->standing == CONTRACT_IN_PROGRESS && row->entry && *row->entry->flag_timer;
}

const char *present_game_phase(phase current) {
    switch (current) {
    case PHASE_SELECT: return "at character select";
    case PHASE_CREATE: return "creating a character";
    case PHASE_ENTERING: return "entering the world";
    case PHASE_WORLD: return "in the world";
    case PHASE_LOGIN:
    case PHASE_CONNECTING: break;
    }
    return "connecting";
}

const char *present_sentence(frame *f, const char *text) {
    if (!*text) return text;
    const char *last = text + strlen(text) - 1;
    while (last > text && strchr(")\"", *last)) last--;
    char *sentence = arena_format(f->memory, "%s%s", text, strchr(".!?\n", *last) ? "" : ".");
    bool starts_with_word = sentence[strspn(sentence, "abcdefghijklmnopqrstuvwxyz")] == ' ';
    if (starts_with_word && *sentence != ' ') *sentence += 'A' - 'a';
    return sentence;
}

void present_error(frame *f, element *root, const char *text) {
    present_text_or_hide(frame_find(f, root, ERROR_NOTE), present_sentence(f, text));
}
