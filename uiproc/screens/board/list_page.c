// The board's quests as a list: what is ready, then what is next.
#include "uiproc/screens/board/cursor.h"
#include "uiproc/screens/board/quests.h"
#include "uiproc/screens/board/words.h"

typedef struct {
    quest_matches matches;
    board_cursor cursor;
} quest_list;

static quest_selection selection_of(const quest_list *self) {
    if (self->cursor.index >= self->matches.count) return (quest_selection){0};
    const ledger_row *row = self->matches.items[self->cursor.index];
    return (quest_selection){.character = row->character, .quest = row->quest, .row = row};
}

static void act(frame *f, board_view *view, void *data) {
    quest_list *self = data;
    size_t picked = page_picked_row(view, self->cursor.index, self->matches.count);
    if (picked != NO_ROW) {
        const ledger_row *row = self->matches.items[picked];
        cursor_select(f, &self->cursor, picked, cursor_character(row->character), row->quest->key);
    }
    quests_act(f, view, selection_of(self));
}

static size_t find_selected(const frame *f, const quest_list *self) {
    const board_selection *selected = &f->state->board->selection;
    for (size_t i = 0; *selected->quest && i < self->matches.count; i++) {
        const ledger_row *row = self->matches.items[i];
        if (cursor_is_character(&selected->character, row->character) &&
            strcmp(row->quest->key, selected->quest) == 0)
            return i;
    }
    return NO_ROW;
}

static void show_row(frame *f, element *row, const ledger_row *entry) {
    element *name = frame_find(f, row, BOARD_CHARACTER);
    quests_show_name(f, row, entry->quest);
    widget_set_text(name, words_name_of(entry->character));
    widget_set_state(name, entry->character->id ? 0 : TONE_QUIET);
    widget_set_text(frame_find(f, row, BOARD_SERVER),
                    entry->character->id ? frame_server_name(f, entry->character->server) : "");
    widget_set_text(frame_find(f, row, BOARD_CONTACT), entry->wording->contact);
    widget_set_text(frame_find(f, row, BOARD_LOCATION), entry->wording->contact_location.text);
    words_show_status(frame_find(f, row, BOARD_STATUS), words_of_row(f, entry));
    widget_set_text(frame_find(f, row, BOARD_AGE), words_age(f, ledger_known_at(entry)));
}

static void show(frame *f, board_view *view, void *data) {
    quest_list *self = data;
    if (view->refilter) quests_search(f, view, &self->matches);
    if (cursor_is_stale(f, &self->cursor, view->refilter))
        cursor_found(f, &self->cursor, find_selected(f, self));
    widget_set_rows(view->rows, self->matches.count, NULL);
    cursor_show(&self->cursor, view->rows);
    EACH_ROW(row, view->rows) show_row(f, row, self->matches.items[widget_row_index(row)]);
    quests_show_surroundings(f, view, &self->matches, selection_of(self));
}

static void release(void *data) { vector_free(&((quest_list *)data)->matches); }

const board_page list_page = {
    .id = BOARD_LIST_PAGE, .size = sizeof(quest_list), .act = act, .show = show, .release = release};
