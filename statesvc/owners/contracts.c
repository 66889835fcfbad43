// Owns the character's contracts and the panel that shows them.
#include "common/base/text.h"
#include "common/rules/contract_text.h"
#include "statesvc/owners/dialog.h"
#include "statesvc/owners/phase.h"
#include "statesvc/owners/require.h"

enum { HELD_LIMIT = 20000 };

static contract_row describe_contract(machine *m, const held_contract *held) {
    return contract_describe(held, dat_contract_find(entry_contracts(m), held->id), m->entry->at);
}

static const held_contract *find(const machine *m, uint32_t id) {
    return state_find(m->state, PART_contracts, id);
}

static void put(machine *m, const tracker *t) {
    if (m->state->contracts.count >= HELD_LIMIT && !find(m, t->id)) {
        dialog_raise_toast(m, true, "Contract %u is past the limit of %d.", t->id, HELD_LIMIT);
        return;
    }
    state_put(
        m->state, PART_contracts,
        &(held_contract){.id = t->id,
                         .version = t->version,
                         .stage = t->stage,
                         .done_in = t->done_in,
                         .repeats_in = t->repeats_in,
                         .arrived = m->entry->at,
                         .waiting = t->stage == STAGE_DONE && contract_timer_is_running(t->repeats_in)});
}

static void unselect_removed(machine *m) {
    STATE_EDIT(m->state, panel, next.selected = find(m, next.selected) ? next.selected : 0,
               next.pinned = find(m, next.pinned) ? next.pinned : 0);
}

// A table replaces every contract, as in retail (0x0055F0C0).
static void replace_all(machine *m, const contract_table_event *table) {
    state_clear(m->state, PART_contracts);
    EACH (const tracker, t, table->contracts) put(m, t);
    unselect_removed(m);
}

// Adds, changes or removes one contract, as retail does (0x0055F190); but removing an unknown one adds
// nothing.
static void update(machine *m, const contract_update_event *u) {
    if (u->removed) {
        state_remove(m->state, PART_contracts, u->id);
        unselect_removed(m);
        return;
    }
    const held_contract *known = find(m, u->id);
    put(m, &(tracker){.id = u->id,
                      .version = known ? known->version : u->version,
                      .stage = u->stage,
                      .done_in = u->done_in,
                      .repeats_in = u->repeats_in});
    if (u->display) STATE_EDIT(m->state, panel, next.pinned = u->id);
}

static seconds wait_ends(const held_contract *held) {
    return held->waiting ? held->arrived + held->repeats_in : NEVER;
}

// ACE sends nothing when a timer runs out.
static void announce_ended_waits(machine *m) {
    for (size_t i = 0; i < m->state->contracts.count; i++) {
        held_contract held = *m->state->contracts.rows[i];
        if (!(wait_ends(&held) <= m->entry->at)) continue;
        held.waiting = false;
        state_put(m->state, PART_contracts, &held);
        dialog_raise_toast(m, false, "%s can be done again.", describe_contract(m, &held).name.text);
    }
}

static bool require_held(machine *m, uint32_t id) {
    return find(m, id) || entry_refuse(m, REFUSAL_NOT_FOUND, "the character holds no contract %u", id);
}

// Asks first, and then sends what retail does (0x006A54F0). The row stays until the server removes it.
static void abandon(machine *m, uint32_t id, bool confirmed) {
    if (!require_phase(m, PHASE_WORLD) || !require_held(m, id) || !require_irreversible_allowed(m)) return;
    if (!confirmed)
        dialog_open(m, DIALOG_ABANDON,
                    arena_format(&m->scratch, "Abandon %s?", describe_contract(m, find(m, id)).name.text),
                    id);
    else if (require_server(m))
        entry_request(m, event_of(abandon_sent, .id = id));
}

static void apply_to_panel(machine *m, const message *entry) {
    switch (entry->type) {
    case COMMAND_sort_contracts: { // the active column flips, and another starts ascending (0x0049A3B0)
        contract_order order = entry->sort_contracts->order;
        STATE_EDIT(m->state, panel, next.descending = next.order == order && !next.descending,
                   next.order = order);
        break;
    }
    case COMMAND_filter_contracts:
        STATE_EDIT(m->state, panel, next.filter = entry->filter_contracts->filter);
        break;
    case COMMAND_search_contracts:
        STATE_EDIT(m->state, panel,
                   next.search =
                       text_clipped(&m->scratch, entry->search_contracts->text, CONTRACT_SEARCH_LIMIT));
        break;
    case COMMAND_select_contract: {
        uint32_t id = entry->select_contract->id;
        if (!id || require_held(m, id)) STATE_EDIT(m->state, panel, next.selected = id);
        break;
    }
    case COMMAND_pin_contract: {
        uint32_t id = entry->pin_contract->id;
        if (!id || require_held(m, id)) STATE_EDIT(m->state, panel, next.pinned = id);
        break;
    }
    case COMMAND_show_ledger: STATE_EDIT(m->state, view, next.ledger_open = entry->show_ledger->open); break;
    default: break;
    }
}

static void apply(machine *m, const message *entry) {
    switch (entry->type) {
    case EVENT_contract_table:
        if (phase_in_world(m)) replace_all(m, entry->contract_table);
        break;
    case EVENT_contract_update:
        if (phase_in_world(m)) update(m, entry->contract_update);
        break;
    case EVENT_tick: announce_ended_waits(m); break;
    case COMMAND_abandon: {
        const abandon_command *given = entry->abandon;
        abandon(m, given->id, given->confirmed);
        break;
    }
    case COMMAND_close_dialog:
        if (dialog_accepted(m, DIALOG_ABANDON)) abandon(m, m->state->dialog->subject, true);
        break;
    default: apply_to_panel(m, entry);
    }
}

static void reset(machine *m) {
    state_clear(m->state, PART_contracts);
    STATE_EDIT(m->state, panel, next.selected = 0, next.pinned = 0, next.search = "");
    STATE_EDIT(m->state, view, next.ledger_open = false);
}

static seconds countdown(const app_state *s) {
    seconds soonest = NEVER;
    for (size_t i = 0; i < s->contracts.count; i++)
        if (s->contracts.rows[i]->waiting) soonest = fmin(soonest, wait_ends(s->contracts.rows[i]));
    return soonest;
}

const owner contracts_owner = {.apply = apply, .reset = reset, .countdown = countdown};
