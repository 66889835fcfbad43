// The All characters view.
#include "common/store/ledger.h"

#include "common/base/text.h"
#include "common/base/vector.h"
#include "uiproc/screens/controller/present.h"
#include "uiproc/screens/controllers.h"

typedef struct {
    arena memory;
    ledger ledger;
    uint64_t revision;                  // of the ledger, when it was read
    uint32_t storage_version;           // likewise
    seconds read_at, epoch;             // a frame's time plus `epoch` is Unix time
    size_t ready;                       // how many contracts can be started now
    const ledger_row *next;             // the first to become ready, or NULL
    VECTOR(const ledger_row *) matches; // the rows that the search finds
    size_t selected;                    // among the matches, or NO_ROW
    bool asking;                        // whether to forget its character
} ledger_view;

static bool mentions(const ledger_row *row, const char *search) {
    const char *texts[] = {row->character, row->server, row->contract.name.text, row->contract.contact};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        if (text_contains_folded(texts[i], search)) return true;
    return false;
}

static void find_matches(ledger_view *self, const char *search) {
    self->matches.count = 0;
    self->selected = NO_ROW;
    self->asking = false;
    EACH (const ledger_row, row, self->ledger)
        if (!*search || mentions(row, search)) vector_push(&self->matches, row);
}

static void read_ledger(frame *f, ledger_view *self) {
    arena_reset(&self->memory);
    *self = (ledger_view){.memory = self->memory,
                          .matches = self->matches,
                          .revision = ledger_revision(),
                          .storage_version = f->state->storage->version,
                          .read_at = f->now};
    self->epoch = clock_wall() - clock_now();
    self->ledger = ledger_read(f->now + self->epoch, &self->memory);
    EACH (const ledger_row, row, self->ledger) {
        self->ready += row->contract.standing == CONTRACT_READY;
        if (!self->next && row->contract.standing == CONTRACT_WAITING) self->next = row;
    }
}

static seconds wait_left(const frame *f, const ledger_view *self, const ledger_row *row) {
    return row->contract.wait - (f->now - self->read_at);
}

// The ledger keeps Unix time. Only the rows in view are brought up to date at each tick.
static contract_row as_of_now(const frame *f, const ledger_view *self, const ledger_row *row) {
    contract_row now = contract_describe(&row->held, row->contract.entry, f->now + self->epoch);
    now.changes_at = NEVER; // the view has its own tick
    return now;
}

static void show_row(frame *f, const ledger_view *self, element *row, const ledger_row *entry) {
    const contract_row *c = &entry->contract;
    widget_set_text(frame_find(f, row, LEDGER_CHARACTER), entry->character);
    widget_set_text(frame_find(f, row, LEDGER_SERVER), entry->server);
    widget_set_text(frame_find(f, row, LEDGER_CONTRACT), c->name.text);
    widget_set_text(frame_find(f, row, LEDGER_CONTACT), c->contact);
    widget_set_text(frame_find(f, row, LEDGER_LOCATION), c->contact_location.text);
    contract_row now = as_of_now(f, self, entry);
    present_contract_status(f, &now, frame_find(f, row, LEDGER_STATUS), NULL);
}

static const char *summary_of(frame *f, const ledger_view *self) {
    const ledger_row *next = self->next;
    const char *totals =
        arena_format(f->memory, "%s, %s, %zu ready.", present_count(f, self->ledger.characters, "character"),
                     present_count(f, self->ledger.count, "contract"), self->ready);
    if (!next) return totals;
    return arena_format(f->memory, "%s Next in %s: %s, for %s.", totals,
                        contract_duration_text(wait_left(f, self, next)).text, next->contract.name.text,
                        next->character);
}

static void run_forget_buttons(frame *f, element *root, ledger_view *self) {
    element *list = frame_find(f, root, LEDGER_LIST), *forget = frame_find(f, root, LEDGER_FORGET),
            *confirm = frame_find(f, root, LEDGER_CONFIRM);
    if (widget_picked_row(list, &self->selected)) self->asking = false;
    widget_set_selected_row(list, self->selected);
    const ledger_row *row = self->selected < self->matches.count ? self->matches.items[self->selected] : NULL;
    if (row && (widget_clicked(forget) || frame_take_key(f, self->asking ? KEY_ESCAPE : KEY_DELETE, 0)))
        self->asking = !self->asking;
    if (row && widget_clicked(confirm)) {
        frame_send(f, command_of(forget_character, .server = row->server, .id = row->character_id));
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
            row->character, row->server);
    else
        widget_set_text(note, "Each character's contracts are as they were when it last played.");
}

static void run_ledger(frame *f, element *root, void *data) {
    ledger_view *self = data;
    element *list = frame_find(f, root, LEDGER_LIST), *search = frame_find(f, root, LEDGER_SEARCH);
    bool stale = f->opened || ledger_revision() != self->revision ||
                 f->state->storage->version != self->storage_version ||
                 (self->next && wait_left(f, self, self->next) <= 0);
    if (stale) read_ledger(f, self);
    if (stale || widget_edited(search)) find_matches(self, widget_text(search));
    frame_wake_at(f, floor(f->now) + 1); // to count down, and to see what other instances write

    widget_set_text(frame_find(f, root, LEDGER_SUMMARY), summary_of(f, self));
    if (f->opened || *self->ledger.problems) present_error(f, root, self->ledger.problems);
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
    arena_free(&self->memory);
}

const controller ledger_controller = {
    .size = sizeof(ledger_view), .run = run_ledger, .release = release_ledger};
