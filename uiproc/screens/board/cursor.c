#include "uiproc/screens/board/cursor.h"

static bool is_in_view(element *list, size_t index) {
    EACH_ROW(row, list) {
        if (widget_row_index(row) == index) return true;
    }
    return false;
}

bool cursor_is_stale(const frame *f, const board_cursor *cursor, bool rows_changed) {
    return rows_changed || (f->settled && cursor->version != f->state->versions[PART_board] + 1);
}

// A version of 0 is left for a cursor that has never been found.
void cursor_found(const frame *f, board_cursor *cursor, size_t index) {
    uint64_t version = f->state->versions[PART_board] + 1;
    if (cursor->version != version)
        cursor->moved_unseen = false;
    else if (index != cursor->index)
        cursor->moved_unseen = true;
    cursor->index = index;
    cursor->version = version;
}

void cursor_select(frame *f, board_cursor *cursor, size_t index, board_character who, const char *quest) {
    cursor->index = index;
    cursor->moved_unseen = false;
    frame_send(f, command_of(select_on_board, .selection = {.character = who, .quest = quest}));
}

// A list scrolls to a new selection, so it is not told of a move until the row is back in view.
void cursor_show(board_cursor *cursor, element *list) {
    if (is_in_view(list, cursor->index)) cursor->moved_unseen = false;
    widget_set_selected_row(list, cursor->moved_unseen ? NO_ROW : cursor->index);
}
