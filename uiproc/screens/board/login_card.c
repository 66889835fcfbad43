#include "uiproc/screens/board/login_card.h"

#include "uiproc/screens/board/words.h"

void login_card_run(frame *f, element *root, ledger_reader **follower) {
    element *card = frame_find(f, root, LOGIN_OUTLOOK);
    if (f->state->view->ledger_open) { // the board hides it, and reads the ledger itself
        widget_set_visible(card, false);
        return;
    }
    if (!*follower) *follower = ledger_reader_new();
    ledger known;
    ledger_reader_refresh(*follower, words_wall_time(f), &known);
    widget_set_visible(card, known.count);
    if (!known.count) return;
    words_show_outlook(f, card, &known);
    if (widget_clicked(card)) frame_send(f, command_of(show_ledger, .open = true));
    frame_wake_at(f, floor(f->now) + 1);
}
