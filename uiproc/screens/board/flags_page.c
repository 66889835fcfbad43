// The board's list of the subject's quest flags.
#include "common/base/text.h"
#include "common/store/ledger_flags.h"
#include "uiproc/screens/board/cursor.h"
#include "uiproc/screens/board/page.h"
#include "uiproc/screens/board/star.h"
#include "uiproc/screens/board/words.h"
#include "uiproc/screens/controller/present.h"

static const char KEY_PREFIX[] = "flag:";

typedef struct {
    arena memory;
    VECTOR(ledger_flag) flags; // favourites first, then by title
    uint64_t version;          // of the state that they were read from
    VECTOR(const ledger_flag *) matches;
    seconds stale_at; // Unix time at which the next wait ends
    board_cursor cursor;
} flags_view;

static const char *title_of(const ledger_flag *flag) {
    if (*flag->title) return flag->title;
    return *flag->flag.description ? flag->flag.description : flag->flag.name;
}

static star_subject star_of(const ledger_flag *flag) {
    return (star_subject){.flag = flag->flag.name, .favourite = flag->favourite};
}

static const ledger_flag *selected_flag(const flags_view *self) {
    return self->cursor.index < self->matches.count ? self->matches.items[self->cursor.index] : NULL;
}

static void copy_link(frame *f, const ledger_flag *flag) {
    const input_clipboard *clipboard = &f->host->ui_root.clipboard;
    if (!clipboard->set) return;
    clipboard->set(clipboard->user, flag->link);
    frame_notify(f, false, "Copied %s", flag->link);
}

static void act(frame *f, board_view *view, void *data) {
    flags_view *self = data;
    size_t picked = page_picked_row(view, self->cursor.index, self->matches.count);
    if (picked != NO_ROW)
        cursor_select(f, &self->cursor, picked, view->subject.character,
                      arena_format(f->memory, "%s%s", KEY_PREFIX, self->matches.items[picked]->flag.name));
    if (present_pressed(f, frame_find(f, view->root, BOARD_IMPORT), 'I', MODIFIER_CONTROL))
        form_import_names(f, &view->form, view->root);
    const ledger_flag *selected = selected_flag(self);
    if (!selected) return;
    star_take_key(f, star_of(selected));
    if (*selected->link &&
        present_pressed(f, frame_find(f, view->root, BOARD_COPY_LINK), 'C', MODIFIER_CONTROL))
        copy_link(f, selected);
}

// Reading.

static void keep_flag(const ledger_flag *flag, void *user) {
    flags_view *self = user;
    ledger_flag kept = *flag;
    const char **texts[] = {&kept.flag.name, &kept.flag.description, &kept.title, &kept.link};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        *texts[i] = arena_text(&self->memory, *texts[i], strlen(*texts[i]));
    kept.character = NULL;
    vector_push(&self->flags, kept);
}

static int favourites_then_by_title(const void *first, const void *second) {
    const ledger_flag *a = first, *b = second;
    if (a->favourite != b->favourite) return a->favourite ? -1 : 1;
    int order = text_compare_folded(title_of(a), title_of(b));
    return order ? order : strcmp(a->flag.name, b->flag.name);
}

static void read_flags(frame *f, board_view *view, flags_view *self) {
    const board_character *c = &view->subject.character;
    arena_reset(&self->memory);
    self->flags.count = 0;
    if (subject_has_session_flags(f, &view->subject)) {
        ledger_flag *flags = ledger_flags_of_state(f->state, f->now, f->memory);
        ledger_flags_annotate(flags, f->state->flags.count, f->memory, &view->problem);
        for (size_t i = 0; i < f->state->flags.count; i++) keep_flag(&flags[i], self);
    } else if (c->id) {
        ledger_flags_visit(&(ledger_filter){.server = c->server, .character = c->id}, keep_flag, self,
                           &view->problem);
    }
    if (self->flags.count)
        qsort(self->flags.items, self->flags.count, sizeof(ledger_flag), favourites_then_by_title);
}

static bool mentions(const ledger_flag *flag, const char *search) {
    return text_contains_folded(flag->flag.name, search) || text_contains_folded(flag->title, search) ||
           text_contains_folded(flag->flag.description, search);
}

static void find_matches(frame *f, const board_view *view, flags_view *self) {
    const board_filter *filter = &f->state->board->filter;
    seconds now = words_wall_time(f);
    self->matches.count = 0;
    self->stale_at = NEVER;
    EACH (const ledger_flag, flag, self->flags) {
        seconds ready_at = ledger_flags_ready_at(flag);
        if (ready_at > now) self->stale_at = fmin(self->stale_at, ready_at);
        if (filter->favourites && !flag->favourite) continue;
        if (filter->ready && (!flag->flag.wait || ready_at > now)) continue;
        if (mentions(flag, view->search)) vector_push(&self->matches, flag);
    }
}

// True if the matches are new. A list that is still arriving is read once it has ended.
static bool update_matches(frame *f, board_view *view, flags_view *self) {
    const app_state *s = f->state;
    bool heard = s->versions[PART_flags] != self->version && s->quests->query == QUERY_IDLE;
    if (view->reload || heard) read_flags(f, view, self);
    if (heard) self->version = s->versions[PART_flags];
    if (!view->refilter && !heard && words_wall_time(f) < self->stale_at) return false;
    find_matches(f, view, self);
    return true;
}

static size_t find_selected(const frame *f, const flags_view *self) {
    const char *key = f->state->board->selection.quest;
    if (strncmp(key, KEY_PREFIX, strlen(KEY_PREFIX)) != 0) return NO_ROW;
    for (size_t i = 0; i < self->matches.count; i++)
        if (strcmp(self->matches.items[i]->flag.name, key + strlen(KEY_PREFIX)) == 0) return i;
    return NO_ROW;
}

// Showing.

static words_status wait_of(frame *f, const ledger_flag *flag) {
    seconds ready_at = ledger_flags_ready_at(flag);
    if (flag->flag.undefined) return (words_status){.icon = ICON_HELP, .tone = TONE_QUIET, .text = "Unknown"};
    if (!flag->flag.wait && ready_at != NEVER)
        return (words_status){.icon = ICON_MINUS, .tone = TONE_QUIET, .text = "None"};
    return words_of_wait(f, ready_at - words_wall_time(f));
}

static void show_row(frame *f, element *row, const ledger_flag *entry) {
    const quest_flag *flag = &entry->flag;
    element *count = frame_find(f, row, FLAGS_COUNT);
    star_run(f, row, star_of(entry));
    widget_set_text(frame_find(f, row, BOARD_QUEST), title_of(entry));
    widget_set_text(frame_find(f, row, FLAGS_NAME), flag->name);
    if (flag->maximum > 0 && !flag->undefined)
        widget_set_textf(count, "%d of %d", flag->count, flag->maximum);
    else
        widget_set_textf(count, "%d", flag->count);
    words_show_status(frame_find(f, row, BOARD_STATUS), wait_of(f, entry));
    widget_set_text(frame_find(f, row, BOARD_AGE),
                    flag->changed_at > 0 ? words_age(f, flag->changed_at + entry->clock_offset) : "");
}

static const char *why_empty(const frame *f, const board_view *view, const flags_view *self) {
    if (!self->flags.count) return "No flags are on record.";
    if (*view->search) return PAGE_NO_MATCH;
    return f->state->board->filter.ready ? "No wait is over just now." : PAGE_NO_FAVOURITE;
}

static const char *footnote_of(frame *f, const flags_view *self) {
    const ledger_flag *selected = selected_flag(self);
    if (selected && *selected->link) return selected->link;
    const char *total = present_count(f, self->flags.count, "flag");
    if (self->matches.count == self->flags.count) return arena_format(f->memory, "%s.", total);
    return arena_format(f->memory, "Found %zu of %s.", self->matches.count, total);
}

static void show(frame *f, board_view *view, void *data) {
    flags_view *self = data;
    bool changed = update_matches(f, view, self);
    if (cursor_is_stale(f, &self->cursor, changed)) cursor_found(f, &self->cursor, find_selected(f, self));
    widget_set_rows(view->rows, self->matches.count, NULL);
    cursor_show(&self->cursor, view->rows);
    EACH_ROW(row, view->rows) show_row(f, row, self->matches.items[widget_row_index(row)]);
    present_empty_state(frame_find(f, view->page, BOARD_NONE), !self->matches.count,
                        why_empty(f, view, self));
    widget_set_text(frame_find(f, view->root, BOARD_FOOTNOTE), footnote_of(f, self));
    widget_set_enabled(frame_find(f, view->root, BOARD_COPY_LINK),
                       selected_flag(self) && *selected_flag(self)->link);
}

static void release(void *data) {
    flags_view *self = data;
    arena_free(&self->memory);
    vector_free(&self->flags);
    vector_free(&self->matches);
}

const board_page flags_page = {
    .id = BOARD_FLAGS_PAGE, .size = sizeof(flags_view), .act = act, .show = show, .release = release};
