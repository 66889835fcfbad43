// A page's selected row. The state names it by what stays the same as rows come, go and move.
#pragma once

#include "common/store/ledger.h"
#include "uiproc/screens/controller/frame.h"

typedef struct {
    size_t index;      // or NO_ROW
    uint64_t version;  // of the state's board, when the index was found
    bool moved_unseen; // the row changed places through no choice of the player's, and is out of view
} board_cursor;

// Whether the selected row has to be looked for again.
bool cursor_is_stale(const frame *f, const board_cursor *cursor, bool rows_changed);
void cursor_found(const frame *f, board_cursor *cursor, size_t index);

// The player's choice of a row, which is sent to statesvc.
void cursor_select(frame *f, board_cursor *cursor, size_t index, board_character who, const char *quest);

// Highlights the row. Call it after widget_set_rows.
void cursor_show(board_cursor *cursor, element *list);

static inline board_character cursor_character(const ledger_character *c) {
    return (board_character){.server = c->server, .id = c->id};
}

static inline bool cursor_is_character(const board_character *wanted, const ledger_character *c) {
    return wanted->id == c->id && strcmp(wanted->server, c->server) == 0;
}
