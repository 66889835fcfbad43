// Small things that several controllers show in the same way.
#include "uiproc/screens/parts.h"

void set_text_or_hide(element *e, const char *text) {
    widget_set_visible(e, *text);
    widget_set_text(e, text);
}

const char *counted(frame *f, size_t count, const char *noun) {
    return arena_format(f->memory, "%zu %s%s", count, noun, count == 1 ? "" : "s");
}

void offer_ledger(frame *f, element *root) {
    if (widget_clicked(element_find(root, OPEN_LEDGER)) || took_key(f, 'L', 0) ||
        took_key(f, 'L', MODIFIER_CONTROL))
        send_command(f, command_of(show_ledger, .open = true));
}

const dat_contract_table *contract_table_of(const frame *f) {
    return skin_data(f->skin) ? dat_get_contracts(skin_data(f->skin), NULL) : NULL;
}

void show_status(frame *f, const contract_row *row, element *status, element *meter) {
    static const uint32_t TONES[] = {[CONTRACT_IN_PROGRESS] = TONE_BUSY,
                                     [CONTRACT_READY] = TONE_GOOD,
                                     [CONTRACT_WAITING] = TONE_WAITING,
                                     [CONTRACT_DONE] = TONE_QUIET};
    widget_set_text(status, row->status.text);
    widget_set_state(status, TONES[row->standing]);
    widget_set_visible(meter, row->target);
    widget_set_value(meter, row->target ? (double)row->count / row->target : 0);
    widget_set_state(meter, row->count >= row->target ? TONE_GOOD : 0);
    wake_at(f, tick_after(row->changes_at));
}

const char *as_sentence(frame *f, const char *text) {
    if (!*text) return text;
    char *sentence =
        arena_format(f->memory, "%s%s", text, strchr(".!?\n", text[strlen(text) - 1]) ? "" : ".");
    bool starts_with_word = sentence[strspn(sentence, "abcdefghijklmnopqrstuvwxyz")] == ' ';
    if (starts_with_word && *sentence != ' ') *sentence += 'A' - 'a';
    return sentence;
}

void show_error(frame *f, element *root, const char *text) {
    set_text_or_hide(element_find(root, ERROR_NOTE), as_sentence(f, text));
}
