// The All characters view.
#include "common/store/ledger.h"

#include "common/base/text.h"
#include "common/base/vector.h"
#include "uiproc/screens/controller/present.h"
#include "uiproc/screens/controllers.h"

// A row, by what stays the same when the ledger changes.
typedef struct {
    char *server; // owned; NULL for no row
    uint32_t character, contract;
} row_key;

typedef struct {
    ledger_reader *reader;
    ledger ledger;
    seconds now;                        // the frame's, as Unix time
    VECTOR(const ledger_row *) matches; // the rows that the search finds
    size_t selected;                    // among the matches, or NO_ROW
    row_key selected_key;
    bool moved_unseen; // the selected row changed places while it was scrolled out of view
    bool asking;       // whether to forget its character
} ledger_view;

static bool mentions(const frame *f, const ledger_row *row, const char *search) {
    const char *texts[] = {row->character->name, row->character->server, frame_server_name(f, row->character->server), row->wording->name.text,
                           row->wording->contact};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        if (text_contains_folded(texts[i], search)) return true;
    return false;
}

static void select_row(ledger_view *self, size_t index) {
    free(self->selected_key.server);
    self->selected_key = (row_key){0};
    self->selected = index;
    self->moved_unseen = false;
    if (index >= self->matches.count) return;
    const ledger_row *row = self->matches.items[index];
    self->selected_key = (row_key){.server = memory_copy_text(row->character->server),
                                   .character = row->character->id,
                                   .contract = row->id};
}

// The selected contract's row; or if that has gone, another of its character's; or NO_ROW.
static size_t find_selected(const ledger_view *self) {
    const row_key *key = &self->selected_key;
    size_t found = NO_ROW;
    for (size_t i = 0; key->server && i < self->matches.count; i++) {
        const ledger_row *row = self->matches.items[i];
        if (row->character->id != key->character || strcmp(row->character->server, key->server) != 0)
            continue;
        if (row->id == key->contract) return i;
        if (found == NO_ROW) found = i;
    }
    return found;
}

static bool is_in_view(element *list, size_t index) {
    EACH_ROW(row, list)
    if (widget_row_index(row) == index) return true;
    return false;
}

static void find_matches(const frame *f, ledger_view *self, element *list, const char *search) {
    bool was_in_view = is_in_view(list, self->selected);
    bool had_moved = self->moved_unseen;
    size_t was_at = self->selected;
    self->matches.count = 0;
    EACH (const ledger_row, row, self->ledger)
        if (!*search || mentions(f, row, search)) vector_push(&self->matches, row);
    select_row(self, find_selected(self));
    self->moved_unseen = had_moved || (self->selected != was_at && !was_in_view);
    if (self->selected == NO_ROW) self->asking = false;
}

static void show_row(frame *f, const ledger_view *self, element *row, const ledger_row *entry) {
    const contract_row *c = entry->wording;
    widget_set_text(frame_find(f, row, LEDGER_CHARACTER), entry->character->name);
    widget_set_text(frame_find(f, row, LEDGER_SERVER), frame_server_name(f, entry->character->server));
    widget_set_text(frame_find(f, row, LEDGER_CONTRACT), c->name.text);
    widget_set_text(frame_find(f, row, LEDGER_CONTACT), c->contact);
    widget_set_text(frame_find(f, row, LEDGER_LOCATION), c->contact_location.text);
    contract_row now = ledger_describe(entry, self->now);
    now.changes_at = NEVER; // the view has its own tick
    present_contract_status(f, &now, frame_find(f, row, LEDGER_STATUS), NULL);
}

static const char *summary_of(frame *f, const ledger_view *self) {
    const ledger_row *next = self->ledger.waiting ? &self->ledger.items[self->ledger.ready] : NULL;
    const char *totals =
        arena_format(f->memory, "%s, %s, %zu ready.", present_count(f, self->ledger.characters, "character"),
                     present_count(f, self->ledger.count, "contract"), self->ledger.ready);
    if (!next) return totals;
    return arena_format(f->memory, "%s Next in %s: %s, for %s.", totals,
                        contract_duration_text(next->repeats_at - self->now).text, next->wording->name.text,
                        next->character->name);
}

static void run_forget_buttons(frame *f, element *root, ledger_view *self) {
    element *list = frame_find(f, root, LEDGER_LIST), *forget = frame_find(f, root, LEDGER_FORGET),
            *confirm = frame_find(f, root, LEDGER_CONFIRM);
    // The list scrolls to a new selection, so it is not told of a move until the row is back in view.
    if (is_in_view(list, self->selected)) self->moved_unseen = false;
    widget_set_selected_row(list, self->moved_unseen ? NO_ROW : self->selected);
    const ledger_row *row = self->selected < self->matches.count ? self->matches.items[self->selected] : NULL;
    if (row && (widget_clicked(forget) || frame_take_key(f, self->asking ? KEY_ESCAPE : KEY_DELETE, 0)))
        self->asking = !self->asking;
    if (row && widget_clicked(confirm)) {
        frame_send(f,
                   command_of(forget_character, .server = row->character->server, .id = row->character->id));
        self->asking = false;
    }

    widget_set_visible(frame_find(f, root, LEDGER_FOOT), self->ledger.count);
    widget_set_enabled(forget, row);
    widget_set_text(forget, self->asking ? "Keep" : "Forget character");
    widget_set_visible(confirm, self->asking);
    element *note = frame_find(f, root, LEDGER_FOOTNOTE);
    widget_set_state(note, self->asking ? TONE_BAD : 0);
    if (row && self->asking)
        widget_set_textf(
            note, "Forget %s of %s? The character is untouched, and is listed again when it next plays.",
            row->character->name, frame_server_name(f, row->character->server));
    else
        widget_set_text(note, "Each character's contracts are as they were when it last played.");
}

static void run_ledger(frame *f, element *root, void *data) {
    ledger_view *self = data;
    element *list = frame_find(f, root, LEDGER_LIST), *search = frame_find(f, root, LEDGER_SEARCH);
    if (f->opened) {
        ledger_reader_free(self->reader);
        self->reader = NULL;
    }
    if (!self->reader) self->reader = ledger_reader_new();
    // A click or a key picks among the rows that were on the screen, so it is taken before they change.
    size_t picked;
    if (widget_picked_row(list, &picked) && !f->opened) {
        select_row(self, picked);
        self->asking = false;
    }
    if (f->opened || widget_edited(search)) select_row(self, NO_ROW);
    self->now = f->now + clock_wall() - clock_now();
    bool changed = ledger_reader_refresh(self->reader, self->now, &self->ledger);
    if (changed || widget_edited(search)) find_matches(f, self, list, widget_text(search));
    frame_wake_at(f, floor(f->now) + 1); // to count down, and to see what other instances write

    widget_set_text(frame_find(f, root, LEDGER_SUMMARY), summary_of(f, self));
    if (changed) present_error(f, root, self->ledger.problems);
    widget_set_rows(list, self->matches.count, NULL);
    EACH_ROW(row, list) show_row(f, self, row, self->matches.items[widget_row_index(row)]);
    present_empty_state(frame_find(f, root, LEDGER_NONE), !self->matches.count,
                        self->ledger.count
                            ? "Nothing here mentions that. Try fewer letters."
                            : "Nothing on record yet. Enter the world with a character, and its "
                              "contracts will be kept here.");

    run_forget_buttons(f, root, self);
    if (widget_has_focus(search) && frame_take_key(f, KEY_DOWN, 0)) widget_give_focus(list);
    if (f->opened || frame_take_key(f, 'F', MODIFIER_CONTROL)) widget_give_focus(search);
    if (frame_take_key(f, KEY_PAGE_UP, 0)) widget_scroll_pages(list, -1);
    if (frame_take_key(f, KEY_PAGE_DOWN, 0)) widget_scroll_pages(list, 1);
    if (widget_clicked(frame_find(f, root, LEDGER_CLOSE)) || frame_take_key(f, KEY_ESCAPE, 0))
        frame_send(f, command_of(show_ledger, .open = false));
}

static void release_ledger(void *data) {
    ledger_view *self = data;
    vector_free(&self->matches);
    free(self->selected_key.server);
    ledger_reader_free(self->reader);
}

const controller ledger_controller = {
    .size = sizeof(ledger_view), .run = run_ledger, .release = release_ledger};
