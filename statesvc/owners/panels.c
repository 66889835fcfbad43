// Owns which of the world screen's panels are open, and where. It outlasts a generation.
#include "statesvc/owners/entry.h"

enum { NAME_LENGTH_LIMIT = 32, PLACEMENT_LIMIT = 64 };

// Whether this one is closed is also in `panel.closed`, which `show_panel` sets.
static const char CONTRACTS[] = "contracts";

// The panel's position in the arrangement, or the count if it has not been placed.
static size_t position_of(const arrangement_state *arrangement, const char *name) {
    size_t at = 0;
    while (at < arrangement->panels.count && strcmp(arrangement->panels.items[at].name, name) != 0) at++;
    return at;
}

static bool check_placement(machine *m, const place_panel_command *given) {
    size_t length = strlen(given->name);
    if (!length || length > NAME_LENGTH_LIMIT ||
        strspn(given->name, "abcdefghijklmnopqrstuvwxyz0123456789_") != length)
        return entry_refuse(m, REFUSAL_INVALID, "a panel's name is one word in lower case, such as chat");
    if (given->column > PANEL_COLUMNS)
        return entry_refuse(m, REFUSAL_INVALID, "a panel's column is from 1 to %d", PANEL_COLUMNS);
    if (given->order > PANEL_ORDERS)
        return entry_refuse(m, REFUSAL_INVALID, "a panel's order is from 1 to %d", PANEL_ORDERS);
    if (position_of(m->state->arrangement, given->name) >= PLACEMENT_LIMIT)
        return entry_refuse(m, REFUSAL_INVALID, "at most %d panels can be placed", PLACEMENT_LIMIT);
    return true;
}

static void record_placement(machine *m, const place_panel_command *given) {
    const arrangement_state *old = m->state->arrangement;
    size_t count = old->panels.count;
    panel_placement *panels = arena_take(&m->scratch, count + 1, sizeof *panels);
    for (size_t i = 0; i < count; i++) panels[i] = old->panels.items[i];

    size_t at = position_of(old, given->name);
    if (at == count) {
        panels[at] = (panel_placement){.name = given->name};
        count++;
    }
    panels[at].closed = given->closed;
    if (given->column) panels[at].column = given->column;
    if (given->order) panels[at].order = given->order;
    STATE_EDIT(m->state, arrangement, next.panels.items = panels, next.panels.count = count);
}

static void place_panel(machine *m, const place_panel_command *given) {
    if (!check_placement(m, given)) return;
    record_placement(m, given);
    if (strcmp(given->name, CONTRACTS) == 0) STATE_EDIT(m->state, panel, next.closed = given->closed);
}

static void on_show_panel(machine *m, bool open) {
    bool placed = position_of(m->state->arrangement, CONTRACTS) < m->state->arrangement->panels.count;
    if (placed) record_placement(m, &(place_panel_command){.name = CONTRACTS, .closed = !open});
}

static void apply(machine *m, const message *entry) {
    if (entry->type == COMMAND_place_panel) place_panel(m, entry->place_panel);
    if (entry->type == COMMAND_show_panel) on_show_panel(m, entry->show_panel->open);
}

const owner panels_owner = {.apply = apply};
