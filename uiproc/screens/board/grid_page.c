// The board's quests as a grid. Its lines are a list's rows, and it scrolls sideways by whole columns, so the
// names along both edges stay in place and only the cells in view exist.
#include <sys/param.h>

#include "uiproc/screens/board/cursor.h"
#include "uiproc/screens/board/grid.h"
#include "uiproc/screens/board/quests.h"
#include "uiproc/screens/board/words.h"

enum { COLUMN_MIN_WIDTH = 92, THUMB_MIN_WIDTH = 32 };
enum { FIRST_COPY = 0x100 }; // the id of the leftmost head or cell; the others follow it

typedef struct {
    quest_matches matches;
    arena memory;
    quest_grid grid;
    board_cursor cursor; // the line
    size_t column;       // the selected one, or NO_ROW
    size_t first, shown; // the columns in view
    float dragged;       // along the heads, and not yet a whole column
} grid_view;

// The head or cell at this place in view, copied from `model` if it is new.
static element *copy_at(element *strip, const element *model, size_t slot) {
    element *copy = element_find(strip, FIRST_COPY + (uint32_t)slot);
    if (copy) return copy;
    copy = element_add(strip, element_clone(model));
    element_edit(copy)->id = FIRST_COPY + (uint32_t)slot;
    widget_set_visible(copy, true);
    return copy;
}

static void free_copies_from(element *strip, size_t slot) {
    for (uint32_t id = FIRST_COPY + (uint32_t)slot; element_find(strip, id); id++)
        element_free(element_find(strip, id));
}

static quest_selection selection_of(const grid_view *self) {
    const quest_grid *grid = &self->grid;
    if (self->cursor.index >= grid->lines.count || self->column >= grid->columns.count)
        return (quest_selection){0};
    const ledger_row *row = grid_cell(grid, self->cursor.index, self->column);
    return (quest_selection){.character = grid->columns.items[self->column],
                             .quest = row ? row->quest : grid->lines.items[self->cursor.index].quest,
                             .row = row};
}

// Scrolling.

static void scroll_by(grid_view *self, ptrdiff_t columns) {
    ptrdiff_t last = (ptrdiff_t)(self->grid.columns.count - self->shown);
    self->first = (size_t)MAX(MIN((ptrdiff_t)self->first + columns, last), 0);
}

static void reveal_column(grid_view *self) {
    if (self->column == NO_ROW || !self->shown) return;
    self->first = MIN(self->first, self->column);
    if (self->column >= self->first + self->shown) self->first = self->column + 1 - self->shown;
}

static void take_scrolling(frame *f, const board_view *view, grid_view *self) {
    element *heads = frame_find(f, view->page, GRID_HEADS), *bar = frame_find(f, view->page, GRID_SCROLLBAR);
    if (widget_slid(bar))
        self->first = (size_t)lround(widget_value(bar) * (double)(self->grid.columns.count - self->shown));
    self->dragged += widget_dragged(heads) + widget_wheeled(heads) * COLUMN_MIN_WIDTH;
    float columns = truncf(self->dragged / COLUMN_MIN_WIDTH);
    self->dragged -= columns * COLUMN_MIN_WIDTH;
    scroll_by(self, -(ptrdiff_t)columns);
}

static void fit_columns(frame *f, const board_view *view, grid_view *self) {
    element *bar = frame_find(f, view->page, GRID_SCROLLBAR);
    float room = widget_room(frame_find(f, view->page, GRID_HEADS)).w;
    size_t count = self->grid.columns.count;
    bool first_layout = !self->shown;
    self->shown = MIN((size_t)(room / COLUMN_MIN_WIDTH), count);
    if (first_layout) reveal_column(self);
    scroll_by(self, 0);
    widget_set_visible(bar, self->shown < count);
    if (self->shown == count) return;
    widget_set_value(bar, (double)self->first / (double)(count - self->shown));
    widget_set_step(bar, 1 / (double)(count - self->shown));
    element_edit(element_find(bar, SLIDER_THUMB))->width =
        fmaxf(room * (float)self->shown / (float)count, THUMB_MIN_WIDTH);
}

// Selecting.

static void select_cell(frame *f, grid_view *self, size_t line, size_t column) {
    self->cursor.index = line;
    self->column = column;
    reveal_column(self);
    quest_selection selected = selection_of(self);
    if (selected.quest)
        cursor_select(f, &self->cursor, line, cursor_character(selected.character), selected.quest->key);
}

// The column of the cell that the mouse is down on, or NO_ROW.
static size_t pressed_column(frame *f, const board_view *view, const grid_view *self) {
    EACH_ROW(row, view->rows) {
        element *cells = frame_find(f, row, GRID_LINE);
        for (size_t slot = 0; slot < self->shown; slot++)
            if (widget_is_held(element_find(cells, FIRST_COPY + (uint32_t)slot))) return self->first + slot;
    }
    return NO_ROW;
}

static ptrdiff_t sideways_step(frame *f, const grid_view *self) {
    if (frame_take_key(f, KEY_LEFT, 0)) return -1;
    if (frame_take_key(f, KEY_RIGHT, 0)) return 1;
    if (frame_take_key(f, KEY_LEFT, MODIFIER_CONTROL)) return -(ptrdiff_t)self->shown;
    if (frame_take_key(f, KEY_RIGHT, MODIFIER_CONTROL)) return (ptrdiff_t)self->shown;
    return 0;
}

static void take_selection(frame *f, const board_view *view, grid_view *self) {
    const quest_grid *grid = &self->grid;
    size_t picked = page_picked_row(view, self->cursor.index, grid->lines.count);
    bool in_view = self->column >= self->first && self->column < self->first + self->shown;
    size_t column = in_view ? self->column : self->first;
    if (picked != NO_ROW) {
        size_t pressed = pressed_column(f, view, self);
        select_cell(f, self, picked, pressed != NO_ROW ? pressed : column);
    }
    ptrdiff_t step = widget_has_focus(view->rows) && grid->lines.count ? sideways_step(f, self) : 0;
    if (!step) return;
    ptrdiff_t to = MAX(MIN((ptrdiff_t)column + step, (ptrdiff_t)grid->columns.count - 1), 0);
    select_cell(f, self, self->cursor.index < grid->lines.count ? self->cursor.index : 0, (size_t)to);
}

static void act(frame *f, board_view *view, void *data) {
    grid_view *self = data;
    take_scrolling(f, view, self);
    take_selection(f, view, self);
    quests_act(f, view, selection_of(self));
}

static bool is_selected_line(const grid_view *self, size_t line, const char *key) {
    const ledger_quest *quest = self->grid.lines.items[line].quest;
    if (quest->kind != LEDGER_KIND_TIMER) return strcmp(quest->key, key) == 0;
    for (const grid_entry *entry = self->grid.lines.items[line].entries; entry; entry = entry->next)
        if (strcmp(entry->row->quest->key, key) == 0) return true;
    return false;
}

// Two servers may give one number to different contracts, and so one key to two lines.
static size_t find_line(const grid_view *self, const char *key) {
    size_t found = NO_ROW;
    for (size_t line = 0; line < self->grid.lines.count; line++) {
        if (!is_selected_line(self, line, key)) continue;
        if (line == self->cursor.index && self->cursor.version) return line;
        if (found == NO_ROW || grid_cell(&self->grid, line, self->column)) found = line;
    }
    return found;
}

static void find_selected(frame *f, grid_view *self) {
    const board_selection *selected = &f->state->board->selection;
    uint64_t version = self->cursor.version;
    self->column = NO_ROW;
    for (size_t i = 0; i < self->grid.columns.count; i++)
        if (cursor_is_character(&selected->character, self->grid.columns.items[i])) self->column = i;
    cursor_found(f, &self->cursor, self->column == NO_ROW ? NO_ROW : find_line(self, selected->quest));
    if (version != self->cursor.version) reveal_column(self);
}

// Showing.

static void show_heads(frame *f, const board_view *view, const grid_view *self) {
    element *heads = frame_find(f, view->page, GRID_HEADS);
    free_copies_from(heads, self->shown);
    for (size_t slot = 0; slot < self->shown; slot++) {
        const ledger_character *c = self->grid.columns.items[self->first + slot];
        element *head = copy_at(heads, frame_find(f, heads, GRID_HEAD), slot);
        element *name = frame_find(f, head, BOARD_CHARACTER);
        bool selected = self->first + slot == self->column && self->cursor.index != NO_ROW;
        widget_set_text(name, c->id ? c->name : "Timers");
        widget_set_state(name, selected ? TONE_BUSY : 0);
        widget_set_tooltip(
            name, c->id ? arena_format(f->memory, "%s of %s", c->name, frame_server_name(f, c->server))
                        : "Those that belong to no character");
        widget_set_text(frame_find(f, head, BOARD_AGE), words_age(f, c->last_seen));
    }
}

static void show_cell(frame *f, element *cell, const ledger_row *row) {
    words_status status =
        row ? words_of_row(f, row) : (words_status){.text = "Nothing on record", .brief = "–"};
    if (widget_is_hovered(cell))
        widget_set_tooltip(cell, row ? arena_format(f->memory, "%s, as of %s", status.text,
                                                    words_age(f, ledger_known_at(row)))
                                     : status.text);
    status.text = status.brief;
    words_show_status(frame_find(f, cell, BOARD_STATUS), status);
}

static void show_line(frame *f, const grid_view *self, element *row) {
    size_t line = widget_row_index(row);
    element *cells = frame_find(f, row, GRID_LINE);
    const element *model = frame_find(f, cells, GRID_CELL);
    quests_show_name(f, row, self->grid.lines.items[line].quest);
    free_copies_from(cells, self->shown);
    for (size_t slot = 0; slot < self->shown; slot++) {
        element *cell = copy_at(cells, model, slot);
        widget_set_selected(cell, line == self->cursor.index && self->first + slot == self->column);
        show_cell(f, cell, grid_cell(&self->grid, line, self->first + slot));
    }
}

static void show(frame *f, board_view *view, void *data) {
    grid_view *self = data;
    if (view->refilter) {
        quests_search(f, view, &self->matches);
        arena_reset(&self->memory);
        self->grid = grid_arrange(self->matches.items, self->matches.count, &self->memory);
    }
    if (cursor_is_stale(f, &self->cursor, view->refilter)) find_selected(f, self);
    fit_columns(f, view, self);
    show_heads(f, view, self);
    widget_set_rows(view->rows, self->grid.lines.count, NULL);
    cursor_show(&self->cursor, view->rows);
    EACH_ROW(row, view->rows) show_line(f, self, row);
    quests_show_surroundings(f, view, &self->matches, selection_of(self));
}

static void release(void *data) {
    grid_view *self = data;
    vector_free(&self->matches);
    arena_free(&self->memory);
}

const board_page grid_page = {
    .id = BOARD_GRID_PAGE, .size = sizeof(grid_view), .act = act, .show = show, .release = release};
