// The board's catalogue: every contract in the game data, and where the subject stands with it.
#include "uiproc/screens/board/catalogue_source.h"
#include "uiproc/screens/board/cursor.h"
#include "uiproc/screens/board/page.h"
#include "uiproc/screens/board/star.h"
#include "uiproc/screens/board/words.h"
#include "uiproc/screens/controller/present.h"

typedef struct {
    catalogue_source source;
    bool has_data;
    arena memory;
    catalog_rows rows; // as searched and filtered
    uint64_t version;  // of the state that they were listed from
    seconds stale_at;
    board_cursor cursor;
} catalogue_view;

static const char *key_of(frame *f, const catalog_row *row) {
    return arena_format(f->memory, "contract:%u", row->contract.id);
}

static star_subject star_of(const catalog_row *row) {
    return (star_subject){.contract = row->contract.id, .favourite = row->favourite};
}

static const catalog_row *selected_row(const catalogue_view *self) {
    return self->cursor.index < self->rows.count ? &self->rows.items[self->cursor.index] : NULL;
}

static void act(frame *f, board_view *view, void *data) {
    catalogue_view *self = data;
    size_t picked = page_picked_row(view, self->cursor.index, self->rows.count);
    if (picked != NO_ROW)
        cursor_select(f, &self->cursor, picked, view->subject.character,
                      key_of(f, &self->rows.items[picked]));
    if (selected_row(self)) star_take_key(f, star_of(selected_row(self)));
}

static bool passes(const board_filter *filter, const catalog_row *row) {
    if (filter->favourites && !row->favourite) return false;
    return !filter->ready || (row->known && row->contract.standing == CONTRACT_READY);
}

// True if it listed them anew.
static bool update_rows(frame *f, board_view *view, catalogue_view *self) {
    const app_state *s = f->state;
    uint64_t version = s->versions[PART_contracts] + s->versions[PART_flags] + s->versions[PART_quests];
    if (!view->refilter && version == self->version && f->now < self->stale_at) return false;
    if (view->reload) catalogue_source_load(f, &self->source, &view->subject, &view->problem);
    catalog_desc desc = catalogue_source_describe(f, &self->source);
    desc.search = view->search;
    arena_reset(&self->memory);
    catalog_rows all = catalog_list(&desc, &self->memory);
    self->has_data = desc.table;
    self->version = version;
    self->stale_at = NEVER;
    self->rows = (catalog_rows){.items = all.items};
    EACH (const catalog_row, row, all) {
        self->stale_at = fmin(self->stale_at, ceil(row->contract.changes_at));
        if (!passes(&s->board->filter, row)) continue;
        self->rows.items[self->rows.count] = *row;
        self->rows.count++;
    }
    return true;
}

static size_t find_selected(frame *f, const catalogue_view *self) {
    for (size_t i = 0; i < self->rows.count; i++)
        if (strcmp(key_of(f, &self->rows.items[i]), f->state->board->selection.quest) == 0) return i;
    return NO_ROW;
}

static words_status status_of(frame *f, const catalog_row *row) {
    if (row->known) return words_of_contract(f, &row->contract);
    return (words_status){.icon = ICON_HELP, .tone = TONE_QUIET, .text = "Unknown"};
}

static void show_row(frame *f, element *row, const catalog_row *entry) {
    star_run(f, row, star_of(entry));
    widget_set_text(frame_find(f, row, BOARD_QUEST), entry->contract.name.text);
    widget_set_text(frame_find(f, row, BOARD_CONTACT), entry->contract.contact);
    widget_set_text(frame_find(f, row, CATALOGUE_HELD), entry->held ? "Held" : "");
    words_show_status(frame_find(f, row, BOARD_STATUS), status_of(f, entry));
}

static const quest_flag *find_no_flag(const void *user, const char *name) {
    (void)user;
    (void)name;
    return NULL;
}

static bool names_a_flag(const dat_contract *c) {
    return quest_flags_derive(c, (flag_source){.find = find_no_flag}, 0, &(tracker){0});
}

// Where the status comes from, or why there is none.
static const char *source_of(frame *f, const board_subject *subject, const catalog_row *row) {
    if (row->held && subject->in_play)
        return arena_format(f->memory, "%s holds this contract.", subject->name);
    if (row->held)
        return arena_format(f->memory, "%s held this contract when last seen, %s.", subject->name,
                            words_age(f, subject->stored->last_seen));
    if (row->known)
        return arena_format(f->memory, "Not held. Worked out from %s's flags as of %s.", subject->name,
                            words_age(f, row->known_at));
    if (!names_a_flag(row->contract.entry))
        return "It names no quest flag, so it is known only while it is held.";
    return "Not held, and the flags that would tell are not known.";
}

static const char *place_text(frame *f, const char *npc, const dat_position *where) {
    short_text location = contract_location_text(where->cell);
    if (!*npc && !*location.text) return "–";
    return arena_format(f->memory, "%s%s%s", npc, *npc && *location.text ? " · " : "", location.text);
}

static void show_details(frame *f, const board_view *view, const catalog_row *row) {
    static const dat_contract UNLISTED = {.npc_start = "", .npc_end = ""};
    const contract_row *c = &row->contract;
    const dat_contract *entry = c->entry ? c->entry : &UNLISTED;
    words_status status = status_of(f, row);
    if (row->known && c->standing == CONTRACT_WAITING)
        status.text = arena_format(f->memory, "Ready again %s", status.text);
    if (row->known && present_has_timer(c))
        status.text = arena_format(f->memory, "%s · %s", status.text, c->timed.text);
    widget_set_text(frame_find(f, view->page, CATALOGUE_TITLE), c->name.text);
    words_show_status(frame_find(f, view->page, CATALOGUE_STATUS), status);
    widget_set_text(frame_find(f, view->page, CATALOGUE_SOURCE), source_of(f, &view->subject, row));
    widget_set_text(frame_find(f, view->page, CATALOGUE_START),
                    place_text(f, entry->npc_start, &entry->npc_start_pos));
    widget_set_text(frame_find(f, view->page, CATALOGUE_AREA), place_text(f, "", &entry->quest_area_pos));
    widget_set_text(frame_find(f, view->page, CATALOGUE_END),
                    place_text(f, entry->npc_end, &entry->npc_end_pos));
    widget_set_text(frame_find(f, view->page, CATALOGUE_DESCRIPTION), c->description);

    element *where_sold = frame_find(f, view->page, CATALOGUE_WHERE_SOLD);
    widget_set_visible(where_sold, f->state->connection->phase == PHASE_WORLD && !row->held);
    if (!widget_clicked(where_sold)) return;
    frame_send(f, command_of(plan_trip, .to = {.contract = c->id, .site = SITE_SELLER}));
    frame_send(f, command_of(show_ledger, .open = false));
}

static const char *why_empty(const frame *f, const board_view *view, const catalogue_view *self) {
    const board_filter *filter = &f->state->board->filter;
    if (!self->has_data)
        return "The catalogue is read from the game's data, which was not found. Give its folder when you "
               "next log in.";
    if (*view->search) return PAGE_NO_MATCH;
    if (filter->ready) return "No contract is known to be ready.";
    return filter->favourites ? PAGE_NO_FAVOURITE : "The game data has no contracts.";
}

static void show(frame *f, board_view *view, void *data) {
    catalogue_view *self = data;
    bool changed = update_rows(f, view, self);
    if (cursor_is_stale(f, &self->cursor, changed)) cursor_found(f, &self->cursor, find_selected(f, self));
    widget_set_rows(view->rows, self->rows.count, NULL);
    cursor_show(&self->cursor, view->rows);
    EACH_ROW(row, view->rows) show_row(f, row, &self->rows.items[widget_row_index(row)]);
    present_empty_state(frame_find(f, view->page, BOARD_NONE), !self->rows.count, why_empty(f, view, self));
    widget_set_textf(frame_find(f, view->root, BOARD_FOOTNOTE), "%s.%s",
                     present_count(f, self->rows.count, "contract"),
                     self->has_data ? "" : " The game's data was not found.");

    const catalog_row *selected = selected_row(self);
    widget_set_visible(frame_find(f, view->page, CATALOGUE_DETAILS), selected);
    present_empty_state(frame_find(f, view->page, CATALOGUE_NONE_SELECTED), !selected,
                        "Select a contract to see what it asks, who to see and where to go.");
    if (selected) show_details(f, view, selected);
}

static void release(void *data) {
    catalogue_view *self = data;
    catalogue_source_free(&self->source);
    arena_free(&self->memory);
}

const board_page catalogue_page = {
    .id = BOARD_CATALOGUE_PAGE, .size = sizeof(catalogue_view), .act = act, .show = show, .release = release};
