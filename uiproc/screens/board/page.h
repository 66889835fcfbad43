// What the board's pages are, and what they share.
#pragma once

#include "common/store/ledger.h"
#include "uiproc/screens/board/form.h"
#include "uiproc/screens/board/subject.h"

typedef struct {
    element *root;        // the board's
    element *page, *rows; // the open page, and its BOARD_ROWS
    ledger ledger;        // under the state's filter
    board_subject subject;
    board_form form;
    const char *search;

    bool reload;   // the page is new, or the ledger, the filter or the subject has changed: what was read is
                   // void
    bool refilter; // that, or the search has changed
    bool enter_rows; // the player has moved from the search to the rows, so the first is selected if none is
    failure problem; // with the page's last read
} board_view;

typedef struct {
    uint32_t id; // of its element
    size_t size; // of `data`, which starts zeroed and lasts while the page is open
    // Takes the player's input, which concerns the rows that `show` last showed. The ledger is read after it.
    void (*act)(frame *f, board_view *view, void *data);
    void (*show)(frame *f, board_view *view, void *data);
    void (*release)(void *data);
} board_page;

extern const board_page list_page, grid_page, catalogue_page, flags_page, history_page;

// The row that the player has just picked among `count`, or NO_ROW.
static inline size_t page_picked_row(const board_view *view, size_t selected, size_t count) {
    size_t picked = view->enter_rows && selected >= count ? 0 : NO_ROW;
    widget_picked_row(view->rows, &picked);
    return picked < count ? picked : NO_ROW;
}

// The state's filter, as the ledger takes it.
static inline ledger_filter page_filter(const frame *f) {
    const board_filter *chosen = &f->state->board->filter;
    return (ledger_filter){.server = *chosen->server ? chosen->server : NULL,
                           .account = *chosen->account ? chosen->account : NULL,
                           .favourite = chosen->favourites,
                           .ready = chosen->ready};
}

static const char PAGE_NO_MATCH[] = "Nothing here mentions that. Try fewer letters.";
static const char PAGE_NO_FAVOURITE[] = "No favourite is here. Click a row's star to make it one.";
