// The board's history of completions.
#include <time.h>

#include "common/base/text.h"
#include "common/store/ledger_history.h"
#include "uiproc/screens/board/cursor.h"
#include "uiproc/screens/board/page.h"
#include "uiproc/screens/board/star.h"
#include "uiproc/screens/board/words.h"
#include "uiproc/screens/controller/present.h"

enum { HISTORY_SHOWN = 5000 };

typedef struct {
    arena memory;
    ledger_history history;
    VECTOR(const ledger_completion *) matches;
    board_cursor cursor;
} history_view;

static const char *key_of(frame *f, const ledger_completion *done) {
    return arena_format(f->memory, "completion:%.0f:%u:%s", done->at, done->contract, done->flag);
}

static star_subject star_of(const ledger_completion *done) {
    return (star_subject){.contract = done->contract, .flag = done->flag, .favourite = done->favourite};
}

static void act(frame *f, board_view *view, void *data) {
    history_view *self = data;
    size_t picked = page_picked_row(view, self->cursor.index, self->matches.count);
    if (picked != NO_ROW) {
        const ledger_completion *done = self->matches.items[picked];
        cursor_select(f, &self->cursor, picked, cursor_character(&done->character), key_of(f, done));
    }
    if (self->cursor.index < self->matches.count)
        star_take_key(f, star_of(self->matches.items[self->cursor.index]));
}

static void read_history(const frame *f, board_view *view, history_view *self) {
    ledger_filter filter = page_filter(f);
    arena_reset(&self->memory);
    ledger_history_read(&filter, HISTORY_SHOWN, &self->history, &self->memory, &view->problem);
}

static void find_matches(const frame *f, const char *search, history_view *self) {
    self->matches.count = 0;
    EACH (const ledger_completion, done, self->history)
        if (text_contains_folded(done->name, search) || text_contains_folded(done->character.name, search) ||
            text_contains_folded(frame_server_name(f, done->character.server), search))
            vector_push(&self->matches, done);
}

static size_t find_selected(frame *f, const history_view *self) {
    const board_selection *selected = &f->state->board->selection;
    for (size_t i = 0; i < self->matches.count; i++) {
        const ledger_completion *done = self->matches.items[i];
        if (cursor_is_character(&selected->character, &done->character) &&
            strcmp(key_of(f, done), selected->quest) == 0)
            return i;
    }
    return NO_ROW;
}

static short_text date_of(seconds at) {
    short_text date = {""};
    time_t whole = (time_t)fmin(fmax(at, 0), 1e11);
    struct tm local;
    if (localtime_r(&whole, &local)) strftime(date.text, sizeof date.text, "%a %d %b %Y, %H:%M", &local);
    return date;
}

static void show_row(frame *f, element *row, const ledger_completion *done) {
    element *name = frame_find(f, row, BOARD_QUEST);
    star_run(f, row, star_of(done));
    widget_set_icon(name, words_icon_of(done->contract ? LEDGER_KIND_CONTRACT : LEDGER_KIND_FLAG));
    widget_set_text(name, done->name);
    widget_set_text(frame_find(f, row, BOARD_CHARACTER), done->character.name);
    widget_set_text(frame_find(f, row, BOARD_SERVER), frame_server_name(f, done->character.server));
    widget_set_text(frame_find(f, row, HISTORY_DATE), date_of(done->at).text);
    widget_set_text(frame_find(f, row, BOARD_AGE), words_age(f, done->at));
}

static const char *why_empty(const frame *f, const history_view *self) {
    if (self->history.count) return PAGE_NO_MATCH;
    return f->state->board->filter.favourites ? "No favourite has been completed."
                                              : "Quests are listed here as your characters complete them.";
}

static void show(frame *f, board_view *view, void *data) {
    history_view *self = data;
    if (view->reload) read_history(f, view, self);
    if (view->refilter) find_matches(f, view->search, self);
    if (cursor_is_stale(f, &self->cursor, view->refilter))
        cursor_found(f, &self->cursor, find_selected(f, self));
    widget_set_rows(view->rows, self->matches.count, NULL);
    cursor_show(&self->cursor, view->rows);
    EACH_ROW(row, view->rows) show_row(f, row, self->matches.items[widget_row_index(row)]);
    present_empty_state(frame_find(f, view->page, BOARD_NONE), !self->matches.count, why_empty(f, self));
    widget_set_textf(frame_find(f, view->root, BOARD_FOOTNOTE), "%s%s.",
                     present_count(f, self->matches.count, "completion"),
                     self->history.count == HISTORY_SHOWN
                         ? arena_format(f->memory, " among the latest %d", HISTORY_SHOWN)
                         : "");
}

static void release(void *data) {
    history_view *self = data;
    arena_free(&self->memory);
    vector_free(&self->matches);
}

const board_page history_page = {
    .id = BOARD_HISTORY_PAGE, .size = sizeof(history_view), .act = act, .show = show, .release = release};
