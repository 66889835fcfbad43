// The All characters view.
#include "common/store/ledger.h"

#include "common/base/text.h"
#include "uiproc/screens/parts.h"

typedef struct {
    arena memory;
    ledger ledger;
    uint64_t revision;
    seconds read_at, epoch; // a frame's time plus `epoch` is Unix time
    size_t ready;
    const ledger_row *next; // the first to become ready, or NULL
    const ledger_row **matches;
    size_t match_count;
    size_t selected; // among the matches, or NO_ROW
    bool asking;     // whether to forget its character
} ledger_view;

static bool mentions(const ledger_row *row, const char *search) {
    const char *texts[] = {row->character, row->server, row->contract.name.text, row->contract.contact};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        if (text_contains_folded(texts[i], search)) return true;
    return false;
}

static void find_matches(ledger_view *own, const char *search) {
    own->match_count = 0;
    own->selected = NO_ROW;
    own->asking = false;
    EACH (const ledger_row, row, own->ledger)
        if (!*search || mentions(row, search)) own->matches[own->match_count++] = row;
}

static void read_ledger(frame *f, ledger_view *own) {
    arena_reset(&own->memory);
    *own = (ledger_view){.memory = own->memory, .revision = ledger_revision(), .read_at = f->now};
    own->epoch = clock_wall() - clock_now();
    own->ledger = ledger_read(f->now + own->epoch, &own->memory);
    own->matches = arena_take(&own->memory, own->ledger.count + 1, sizeof *own->matches);
    EACH (const ledger_row, row, own->ledger) {
        own->ready += row->contract.standing == CONTRACT_READY;
        if (!own->next && row->contract.standing == CONTRACT_WAITING) own->next = row;
    }
}

static seconds wait_left(const frame *f, const ledger_view *own, const ledger_row *row) {
    return row->contract.wait - (f->now - own->read_at);
}

// The ledger keeps Unix time. Only the rows in view are brought up to date at each tick.
static contract_row as_of_now(const frame *f, const ledger_view *own, const ledger_row *row) {
    contract_row now = contract_describe(&row->held, row->contract.entry, f->now + own->epoch);
    now.changes_at = NEVER; // the view has its own tick
    return now;
}

static void show_row(frame *f, const ledger_view *own, element *row, const ledger_row *entry) {
    const contract_row *c = &entry->contract;
    widget_set_text(element_find(row, LEDGER_CHARACTER), entry->character);
    widget_set_text(element_find(row, LEDGER_SERVER), entry->server);
    widget_set_text(element_find(row, LEDGER_CONTRACT), c->name.text);
    widget_set_text(element_find(row, LEDGER_CONTACT), c->contact);
    widget_set_text(element_find(row, LEDGER_LOCATION), c->contact_location.text);
    contract_row now = as_of_now(f, own, entry);
    show_status(f, &now, element_find(row, LEDGER_STATUS), NULL);
}

static const char *summary_of(frame *f, const ledger_view *own) {
    const ledger_row *next = own->next;
    const char *totals =
        arena_format(f->memory, "%s, %s, %zu ready.", counted(f, own->ledger.characters, "character"),
                     counted(f, own->ledger.count, "contract"), own->ready);
    if (!next) return totals;
    return arena_format(f->memory, "%s Next in %s: %s, for %s.", totals,
                        contract_duration_text(wait_left(f, own, next)).text, next->contract.name.text,
                        next->character);
}

static void run_forgetting(frame *f, element *root, ledger_view *own) {
    element *list = element_find(root, LEDGER_LIST), *forget = element_find(root, LEDGER_FORGET),
            *confirm = element_find(root, LEDGER_CONFIRM);
    if (widget_picked_row(list, &own->selected)) own->asking = false;
    widget_set_selected_row(list, own->selected);
    const ledger_row *row = own->selected < own->match_count ? own->matches[own->selected] : NULL;
    if (row && (widget_clicked(forget) || took_key(f, own->asking ? KEY_ESCAPE : KEY_DELETE, 0)))
        own->asking = !own->asking;
    failure why;
    if (row && widget_clicked(confirm) && !ledger_forget(row->server, row->character_id, &why))
        notify(f, true, "%s", why.text);
    if (widget_clicked(confirm)) own->revision = 0;

    widget_set_visible(element_find(root, LEDGER_FOOT), own->ledger.count);
    widget_set_enabled(forget, row);
    widget_set_text(forget, own->asking ? "Keep" : "Forget character");
    widget_set_visible(confirm, own->asking);
    element *note = element_find(root, LEDGER_FOOTNOTE);
    widget_set_state(note, own->asking ? TONE_BAD : 0);
    if (row && own->asking)
        widget_set_textf(
            note, "Forget %s of %s? The character is untouched, and is listed again when it next plays.",
            row->character, row->server);
    else
        widget_set_text(note, "Each character's contracts are as they were when it last played.");
}

static void run_ledger(frame *f, element *root, void *memory) {
    ledger_view *own = memory;
    element *list = element_find(root, LEDGER_LIST), *search = element_find(root, LEDGER_SEARCH);
    bool stale =
        f->opened || ledger_revision() != own->revision || (own->next && wait_left(f, own, own->next) <= 0);
    if (stale) read_ledger(f, own);
    if (stale || widget_edited(search)) find_matches(own, widget_text(search));
    wake_at(f, floor(f->now) + 1); // other clients write to it too

    widget_set_text(element_find(root, LEDGER_SUMMARY), summary_of(f, own));
    if (f->opened || *own->ledger.problems) show_error(f, root, own->ledger.problems);
    widget_set_rows(list, own->match_count, NULL);
    EACH_ROW(row, list) show_row(f, own, row, own->matches[widget_row_index(row)]);
    set_empty_state(element_find(root, LEDGER_NONE), !own->match_count,
                    own->ledger.count ? "Nothing here mentions that. Try fewer letters."
                                      : "Nothing on record yet. Enter the world with a character, and its "
                                        "contracts will be kept here.");

    run_forgetting(f, root, own);
    if (widget_has_focus(search) && took_key(f, KEY_DOWN, 0)) widget_give_focus(list);
    if (f->opened || took_key(f, 'F', MODIFIER_CONTROL)) widget_give_focus(search);
    if (took_key(f, KEY_PAGE_UP, 0)) widget_scroll_pages(list, -1);
    if (took_key(f, KEY_PAGE_DOWN, 0)) widget_scroll_pages(list, 1);
    if (widget_clicked(element_find(root, LEDGER_CLOSE)) || took_key(f, KEY_ESCAPE, 0))
        send_command(f, command_of(show_ledger, .open = false));
}

static void release_ledger(void *memory) { arena_free(&((ledger_view *)memory)->memory); }

const controller ledger_controller = {sizeof(ledger_view), run_ledger, release_ledger};
