// Owns which of the world screen's panels are open, and where. It outlasts a generation, and the instance.
#include "common/rules/arrangement.h"
#include "statesvc/owners/entry.h"

static const seconds SAVE_DELAY = 1;

// Whether this one is closed is also in `panel.closed`, which `show_panel` sets.
static const char CONTRACTS[] = "contracts";

static void set_arrangement(machine *m, const panel_placement *panels, size_t count) {
    STATE_EDIT(m->state, arrangement, next.panels.items = panels, next.panels.count = count);
    const panel_placement *contracts = arrangement_find(m->state->arrangement, CONTRACTS);
    STATE_EDIT(m->state, panel, next.closed = contracts ? contracts->closed : next.closed);
}

static void save(machine *m) {
    const arrangement_state *now = m->state->arrangement;
    if (!entry_may(m)->real) return;
    const message *write = request_of(write_arrangement, .panels = {now->panels.items, now->panels.count});
    save_queue_add(&m->saves, &(save_desc){.target = SAVE_ARRANGEMENT,
                                           .save = write,
                                           .key = "arrangement",
                                           .due = m->entry->at + SAVE_DELAY});
}

static bool replace(machine *m, const panel_placement *panels, size_t count) {
    failure why;
    if (!arrangement_check(panels, count, &why)) return entry_refuse(m, REFUSAL_INVALID, "%s", why.text);
    set_arrangement(m, panels, count);
    save(m);
    return true;
}

static void place_panel(machine *m, const place_panel_command *given) {
    const arrangement_state *old = m->state->arrangement;
    size_t count = old->panels.count;
    panel_placement *panels = arena_take(&m->scratch, count + 1, sizeof *panels);
    for (size_t i = 0; i < count; i++) panels[i] = old->panels.items[i];

    const panel_placement *known = arrangement_find(old, given->name);
    panel_placement *placed = &panels[known ? (size_t)(known - old->panels.items) : count];
    placed->name = given->name;
    placed->closed = given->closed;
    if (!given->closed) placed->raised = m->entry->at;
    if (given->column) placed->column = given->column;
    if (given->order) placed->order = given->order;
    replace(m, panels, known ? count : count + 1);
}

static void arrange(machine *m, const arrange_panels_command *given) {
    if (!replace(m, given->panels.items, given->panels.count)) return;
    if (!given->panels.count) STATE_EDIT(m->state, panel, next.closed = false);
    if (arrangement_find(m->state->arrangement, given->raise))
        place_panel(m, &(place_panel_command){.name = given->raise});
}

static void restore(machine *m, const configure_command *given) {
    if (entry_may(m)->control && arrangement_check(given->panels.items, given->panels.count, NULL))
        set_arrangement(m, given->panels.items, given->panels.count);
}

static void apply(machine *m, const message *entry) {
    switch (entry->type) {
    case COMMAND_configure: restore(m, entry->configure); break;
    case COMMAND_place_panel: place_panel(m, entry->place_panel); break;
    case COMMAND_arrange_panels: arrange(m, entry->arrange_panels); break;
    case COMMAND_show_panel:
        place_panel(m, &(place_panel_command){.name = CONTRACTS, .closed = !entry->show_panel->open});
        break;
    default: break;
    }
}

const owner panels_owner = {.apply = apply};
