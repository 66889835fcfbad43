// The contract panel: retail's gmContractsUI, with search, filters and a pin where the skin has them.
#include "common/rules/surroundings.h"
#include "uiproc/screens/parts.h"

enum { LONGEST_SEARCH = 100 };

typedef struct {
    arena memory;
    contract_rows rows; // as searched, filtered and sorted
    uint64_t version;
    seconds stale_at;
} contract_panel;

static void refresh_rows(frame *f, contract_panel *own) {
    const app_state *s = f->state;
    uint64_t version = s->versions[PART_contracts] + s->versions[PART_panel];
    if (version == own->version && f->now < own->stale_at) return;
    arena_reset(&own->memory);
    own->rows = contract_list(s, s->panel, contract_table_of(f), f->now, &own->memory);
    own->version = version;
    own->stale_at = NEVER;
    EACH (const contract_row, row, own->rows)
        own->stale_at = fmin(own->stale_at, tick_after(row->changes_at));
}

static void run_sorter(frame *f, element *header, contract_order order, const char *caption) {
    const panel_state *panel = f->state->panel;
    bool active = panel->order == order, has_own_caption = element_edit(header)->frame.w > 0;
    widget_set_state(header, active ? TONE_BUSY : 0);
    if (!has_own_caption)
        widget_set_textf(header, "%s%s", caption, !active ? "" : panel->descending ? " ↓" : " ↑");
    if (widget_clicked(header)) send_command(f, command_of(sort_contracts, .order = order));
}

static void run_search(frame *f, element *root) {
    const panel_state *panel = f->state->panel;
    element *search = element_find(root, CONTRACTS_SEARCH);
    widget_set_entry_rules(search, (entry_rules){.max_characters = LONGEST_SEARCH});
    if (widget_edited(search)) send_command(f, command_of(search_contracts, .text = widget_text(search)));
    if (f->settled) widget_set_text(search, panel->search);
    if (took_key(f, 'F', MODIFIER_CONTROL)) widget_give_focus(search);
    if (widget_has_focus(search) && (widget_submitted(search) || took_key(f, KEY_DOWN, 0)))
        widget_give_focus(element_find(root, CONTRACTS_LIST));
    if (widget_has_focus(search) && took_key(f, KEY_ESCAPE, 0)) {
        send_command(f, command_of(search_contracts, .text = ""));
        widget_drop_focus(search);
    }

    for (contract_filter filter = FILTER_ALL; filter <= FILTER_WAITING; filter++) {
        element *tab = element_find(root, CONTRACTS_SHOW_ALL + filter);
        widget_set_selected(tab, panel->filter == filter);
        if (widget_clicked(tab)) send_command(f, command_of(filter_contracts, .filter = filter));
    }
}

static const char *why_empty(const app_state *s) {
    if (!s->contracts.count)
        return "No contracts yet. Talk to someone nearby, or use a contract gem, to take one on.";
    return *s->panel->search ? "No contract here mentions that. Try fewer letters."
                             : "No contract is like that just now. Choose All to see the rest.";
}

static void run_list(frame *f, element *root, contract_rows rows) {
    const panel_state *panel = f->state->panel;
    element *list = element_find(root, CONTRACTS_LIST);
    widget_set_rows(list, rows.count, NULL);
    size_t selected = NO_ROW;
    for (size_t i = 0; i < rows.count; i++)
        if (rows.items[i].id == panel->selected) selected = i;
    if (f->settled) widget_set_selected_row(list, selected);
    EACH_ROW(row, list) {
        const contract_row *contract = &rows.items[widget_row_index(row)];
        element *name = element_find(row, CONTRACTS_ROW_NAME),
                *meter = element_find(row, CONTRACTS_ROW_METER);
        widget_set_text(name, contract->name.text);
        widget_set_icon(name, meter && contract->id == panel->pinned ? ICON_PIN : ICON_NONE);
        show_status(f, contract, element_find(row, CONTRACTS_ROW_STATUS), meter);
    }
    set_empty_state(element_find(root, CONTRACTS_NONE), !rows.count, why_empty(f->state));
    if (widget_picked_row(list, &selected))
        send_command(f, command_of(select_contract, .id = rows.items[selected].id));
}

// With nothing selected the rows are blank, where retail leaves the last contract's (0x00499200).
static void show_details(frame *f, element *root, const contract_row *c) {
    const place *here = &f->state->player->place;
    widget_set_text(element_find(root, CONTRACTS_TITLE), c->name.text);
    show_status(f, c, element_find(root, CONTRACTS_STATUS), element_find(root, CONTRACTS_METER));
    widget_set_text(element_find(root, CONTRACTS_CONTACT), c->contact);
    widget_set_text(element_find(root, CONTRACTS_CONTACT_LOCATION), c->contact_location.text);
    widget_set_text(element_find(root, CONTRACTS_CONTACT_BEARING),
                    place_bearing_text(here, &c->contact_place).text);
    widget_set_text(element_find(root, CONTRACTS_QUEST_LOCATION), c->quest_location.text);
    widget_set_text(element_find(root, CONTRACTS_QUEST_BEARING),
                    place_bearing_text(here, &c->quest_place).text);
    widget_set_text(element_find(root, CONTRACTS_TIMED), c->timed.text);
    widget_set_text(element_find(root, CONTRACTS_DESCRIPTION), c->description);
}

static void run_details(frame *f, element *root) {
    const app_state *s = f->state;
    const held_contract *held = state_find(s, PART_contracts, s->panel->selected);
    contract_row row = {.changes_at = NEVER};
    if (held) row = contract_describe(held, dat_contract_find(contract_table_of(f), held->id), f->now);
    show_details(f, root, &row);
    widget_set_visible(element_find(root, CONTRACTS_FOOT), s->contracts.count);
    widget_set_visible(element_find(root, CONTRACTS_DETAILS), held);
    set_empty_state(element_find(root, CONTRACTS_NONE_SELECTED), !held,
                    "Select a contract to see what it asks, who to see and where to go.");

    element *pin = element_find(root, CONTRACTS_PIN), *abandon = element_find(root, CONTRACTS_ABANDON);
    bool pinned = held && s->panel->pinned == held->id;
    widget_set_selected(pin, pinned);
    widget_set_enabled(abandon, held);
    if (!held) return;
    if (widget_clicked(pin) || took_key(f, 'P', 0))
        send_command(f, command_of(pin_contract, .id = pinned ? 0 : held->id));
    if (widget_clicked(abandon) ||
        (widget_has_focus(element_find(root, CONTRACTS_LIST)) && took_key(f, KEY_DELETE, 0)))
        send_command(f, command_of(abandon, .id = held->id));
}

static void run_panel(frame *f, element *root, void *memory) {
    contract_panel *own = memory;
    refresh_rows(f, own);
    element *count = element_find(root, CONTRACTS_COUNT);
    widget_set_textf(count, "%zu / %d", f->state->contracts.count, CONTRACT_LIMIT);
    widget_set_state(count, f->state->contracts.count >= CONTRACT_LIMIT ? TONE_BAD : 0);
    run_search(f, root);
    run_sorter(f, element_find(root, CONTRACTS_BY_NAME), BY_NAME, "Contract");
    run_sorter(f, element_find(root, CONTRACTS_BY_STATUS), BY_STATUS, "Status");
    run_list(f, root, own->rows);
    run_details(f, root);
    if (widget_clicked(element_find(root, CONTRACTS_CLOSE)))
        send_command(f, command_of(show_panel, .open = false));
}

static void release_panel(void *memory) { arena_free(&((contract_panel *)memory)->memory); }

const controller contracts_controller = {sizeof(contract_panel), run_panel, release_panel};
