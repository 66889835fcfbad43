// The contract panel: retail's gmContractsUI, with search, filters and a pin where the skin has them.
#include "common/rules/surroundings.h"
#include "uiproc/panels/panel.h"
#include "uiproc/panels/quest_tasks.h"

typedef struct {
    arena memory;
    contract_rows rows; // as searched, filtered and sorted
    uint64_t version;   // of the state that the rows were listed from
    seconds stale_at;   // when a countdown next changes them
} contracts_view;

static void refresh_rows(frame *f, contracts_view *self) {
    const app_state *s = f->state;
    uint64_t version = s->versions[PART_contracts] + s->versions[PART_panel];
    if (version == self->version && f->now < self->stale_at) return;
    arena_reset(&self->memory);
    self->rows = contract_list(s, s->panel, frame_contract_table(f), f->now, &self->memory);
    self->version = version;
    self->stale_at = NEVER;
    EACH (const contract_row, row, self->rows)
        self->stale_at = fmin(self->stale_at, present_tick_after(row->changes_at));
}

static void run_sort_header(frame *f, element *header, contract_order order, const char *caption) {
    const panel_state *panel = f->state->panel;
    bool active = panel->order == order;
    const char *arrow = panel->descending ? " ↓" : " ↑";
    widget_set_state(header, active ? TONE_BUSY : 0);
    if (!f->features->fixed_captions) widget_set_textf(header, "%s%s", caption, active ? arrow : "");
    if (widget_clicked(header)) frame_send(f, command_of(sort_contracts, .order = order));
}

static void run_search(frame *f, element *root) {
    const panel_state *panel = f->state->panel;
    element *search = frame_find(f, root, CONTRACTS_SEARCH);
    widget_set_entry_rules(search, (entry_rules){.max_characters = CONTRACT_SEARCH_LIMIT});
    if (widget_edited(search)) frame_send(f, command_of(search_contracts, .text = widget_text(search)));
    if (f->settled) widget_set_text(search, panel->search);
    if (frame_take_key(f, 'F', MODIFIER_CONTROL)) widget_give_focus(search);
    if (widget_has_focus(search) && (widget_submitted(search) || frame_take_key(f, KEY_DOWN, 0)))
        widget_give_focus(frame_find(f, root, CONTRACTS_LIST));
    if (widget_has_focus(search) && frame_take_key(f, KEY_ESCAPE, 0)) {
        frame_send(f, command_of(search_contracts, .text = ""));
        widget_drop_focus(search);
    }

    for (contract_filter filter = FILTER_ALL; filter <= FILTER_WAITING; filter++) {
        element *tab = frame_find(f, root, CONTRACTS_SHOW_ALL + filter);
        widget_set_selected(tab, panel->filter == filter);
        if (widget_clicked(tab)) frame_send(f, command_of(filter_contracts, .filter = filter));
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
    element *list = frame_find(f, root, CONTRACTS_LIST);
    widget_set_rows(list, rows.count, NULL);
    size_t selected = NO_ROW;
    for (size_t i = 0; i < rows.count; i++)
        if (rows.items[i].id == panel->selected) selected = i;
    if (f->settled) widget_set_selected_row(list, selected);
    EACH_ROW(row, list) {
        const contract_row *contract = &rows.items[widget_row_index(row)];
        element *name = frame_find(f, row, CONTRACTS_ROW_NAME);
        widget_set_text(name, contract->name.text);
        if (f->features->icons) widget_set_icon(name, contract->id == panel->pinned ? ICON_PIN : ICON_NONE);
        present_contract_status(f, contract, frame_find(f, row, CONTRACTS_ROW_STATUS),
                                frame_find(f, row, CONTRACTS_ROW_METER));
    }
    present_empty_state(frame_find(f, root, CONTRACTS_NONE), !rows.count, why_empty(f->state));
    if (widget_picked_row(list, &selected))
        frame_send(f, command_of(select_contract, .id = rows.items[selected].id));
}

// With nothing selected the rows are blank, where retail leaves the last contract's (0x00499200).
static void show_details(frame *f, element *root, const contract_row *c) {
    const place *here = &f->state->player->place;
    widget_set_text(frame_find(f, root, CONTRACTS_TITLE), c->name.text);
    present_contract_status(f, c, frame_find(f, root, CONTRACTS_STATUS),
                            frame_find(f, root, CONTRACTS_METER));
    widget_set_text(frame_find(f, root, CONTRACTS_CONTACT), c->contact);
    widget_set_text(frame_find(f, root, CONTRACTS_CONTACT_LOCATION), c->contact_location.text);
    widget_set_text(frame_find(f, root, CONTRACTS_CONTACT_BEARING),
                    place_bearing_text(here, &c->contact_place).text);
    widget_set_text(frame_find(f, root, CONTRACTS_QUEST_LOCATION), c->quest_location.text);
    widget_set_text(frame_find(f, root, CONTRACTS_QUEST_BEARING),
                    place_bearing_text(here, &c->quest_place).text);
    widget_set_text(frame_find(f, root, CONTRACTS_TIMED), c->timed.text);
    widget_set_text(frame_find(f, root, CONTRACTS_DESCRIPTION), c->description);
}

static void run_go_buttons(frame *f, element *root, const contract_row *c) {
    element *contact = frame_find(f, root, CONTRACTS_GO_TO_CONTACT);
    element *quest = frame_find(f, root, CONTRACTS_GO_TO_QUEST);
    bool follows = !frame_is_watching(f);
    widget_set_visible(contact, c->contact_place.cell || (c->contact && c->contact[0]));
    widget_set_visible(quest, c->quest_place.cell);
    widget_set_text(contact, follows ? "Go" : "Way");
    widget_set_text(quest, follows ? "Go" : "Way");
    trip_wish wish = {.contract = c->id, .site = widget_clicked(quest) ? SITE_QUEST_AREA : SITE_CONTACT};
    if (widget_clicked(contact) || widget_clicked(quest))
        frame_send(f, command_of(plan_trip, .to = wish, .follow = follows));
    if (widget_clicked(frame_find(f, root, CONTRACTS_SHOW_WAY)))
        frame_send(f, command_of(plan_trip, .to.contract = c->id));
}

static void run_details(frame *f, element *root) {
    const app_state *s = f->state;
    const held_contract *held = state_find(s, PART_contracts, s->panel->selected);
    contract_row row = {.changes_at = NEVER};
    if (held) row = contract_describe(held, dat_contract_find(frame_contract_table(f), held->id), f->now);
    show_details(f, root, &row);
    run_go_buttons(f, root, &row);
    widget_set_visible(frame_find(f, root, CONTRACTS_FOOT), s->contracts.count);
    widget_set_visible(frame_find(f, root, CONTRACTS_DETAILS), held);
    present_empty_state(frame_find(f, root, CONTRACTS_NONE_SELECTED), !held,
                        "Select a contract to see what it asks, who to see and where to go.");

    element *pin = frame_find(f, root, CONTRACTS_PIN), *abandon = frame_find(f, root, CONTRACTS_ABANDON);
    bool pinned = held && s->panel->pinned == held->id;
    widget_set_selected(pin, pinned);
    widget_set_enabled(abandon, held);
    widget_set_visible(abandon, !frame_is_watching(f));
    if (!held) return;
    if (widget_clicked(pin) || frame_take_key(f, 'P', 0))
        frame_send(f, command_of(pin_contract, .id = pinned ? 0 : held->id));
    if (frame_is_watching(f)) return;
    if (widget_clicked(abandon) ||
        (widget_has_focus(frame_find(f, root, CONTRACTS_LIST)) && frame_take_key(f, KEY_DELETE, 0)))
        frame_send(f, command_of(abandon, .id = held->id));
}

static void run_panel(frame *f, element *root, void *data) {
    contracts_view *self = data;
    refresh_rows(f, self);
    element *count = frame_find(f, root, CONTRACTS_COUNT);
    widget_set_textf(count, "%zu / %d", f->state->contracts.count, CONTRACT_LIMIT);
    widget_set_state(count, f->state->contracts.count >= CONTRACT_LIMIT ? TONE_BAD : 0);
    run_search(f, root);
    run_sort_header(f, frame_find(f, root, CONTRACTS_BY_NAME), BY_NAME, "Contract");
    run_sort_header(f, frame_find(f, root, CONTRACTS_BY_STATUS), BY_STATUS, "Status");
    run_list(f, root, self->rows);
    quest_tasks_run(f, root);
    run_details(f, root);
    if (widget_clicked(frame_find(f, root, CONTRACTS_TOUR))) frame_send(f, command_of(plan_tour, 0));
}

static void release_panel(void *data) { arena_free(&((contracts_view *)data)->memory); }

// This panel has a command and a field of its own, `show_panel` and `panel.closed`.
static bool is_open(const app_state *s) { return !s->panel->closed; }

const panel_desc contracts_panel = {
    .controller = {.size = sizeof(contracts_view), .run = run_panel, .release = release_panel},
    .title = "Contracts",
    .icon = ICON_SCROLL,
    .key = 'J',
    AT_THE_RIGHT,
    .least_width = 390,
    .is_open = is_open,
};
