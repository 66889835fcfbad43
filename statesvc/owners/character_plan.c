// Owns the plan that the character in play follows, and spending experience on it: one raise at a time, each
// worked out afresh once the server has answered the last.
#include "statesvc/owners/character_plan.h"

#include "common/base/text.h"
#include "common/rules/plan_progress.h"
#include "statesvc/owners/creation_state.h"
#include "statesvc/owners/dialog.h"
#include "statesvc/owners/phase.h"
#include "statesvc/owners/require.h"
#include "statesvc/owners/spending.h"

const char *character_plan_save_key(const char *server, uint32_t character_id, arena *memory) {
    return arena_format(memory, "%s/%u/plan", server, character_id);
}

void character_plan_store(machine *m, write_plan_request update) {
    if (!entry_may(m)->persist) return;
    update.server = m->state->connection->server;
    update.account = m->state->connection->account;
    save_queue_add(&m->saves, &(save_desc){.target = SAVE_LEDGER,
                                           .save = &(message){.type = REQUEST_write_plan, .body = &update},
                                           .key = character_plan_save_key(update.server, update.character_id,
                                                                          &m->scratch)});
}

static void follow(machine *m, const build_plan *plan) {
    creation_rules rules;
    failure why;
    if (!require_phase(m, PHASE_WORLD) || !creation_state_require_rules(m, &rules)) return;
    if (!plan_check(&rules, plan, &why)) {
        entry_refuse(m, REFUSAL_INVALID, "%s", why.text);
        return;
    }
    const connection_state *c = m->state->connection;
    STATE_EDIT(m->state, character_plan, next.plan = *plan, next.spending = false);
    character_plan_store(
        m, (write_plan_request){.character_id = c->character, .character = c->character_name, .plan = *plan});
}

// What the server says of augmentations.

static void take_property(machine *m, const object_property *p) {
    uint32_t id = p->type == PROPERTY_INT ? plan_extras_of_property(p->key) : NO_EXTRA;
    if (id == NO_EXTRA) return;
    const character_plan_state *old = m->state->character_plan;
    extra_uses *held = arena_take(&m->scratch, old->extras.count + 1, sizeof *held);
    size_t count = 0;
    EACH (const extra_uses, other, old->extras) {
        held[count] = *other;
        count += other->id != id;
    }
    held[count] = (extra_uses){id, (uint32_t)p->integer};
    count += p->integer > 0;
    STATE_EDIT(m->state, character_plan, next.extras.items = held, next.extras.count = count);
}

// Spending.

static bool find_progress(machine *m, plan_progress *progress, failure *why) {
    creation_rules rules;
    const build_plan *plan = &m->state->character_plan->plan;
    if (!plan->steps.count) return failed(why, "the character follows no plan");
    if (!creation_state_rules(m, &rules, why) || !plan_check(&rules, plan, why)) return false;
    *progress = plan_progress_of(&rules, m->state, &m->scratch);
    return progress->ranks_to_buy || failed(why, "the plan has no rank that the unspent experience pays for");
}

// Returns whether a raise was sent.
static bool raise_next(machine *m, const plan_progress *progress) {
    const next_step *next = progress->items;
    while (!next->buys) next++;
    return spending_raise(m, &(raise_command){plan_stat_kind(next->step.kind), next->step.id, next->buys});
}

static void spend(machine *m, bool confirmed) {
    plan_progress progress;
    failure why;
    if (!spending_require_ready(m)) return;
    if (!find_progress(m, &progress, &why)) {
        entry_refuse(m, REFUSAL_INVALID, "%s", why.text);
    } else if (!confirmed) {
        dialog_open(m, DIALOG_SPEND_ON_PLAN,
                    arena_format(&m->scratch, "Spend %s XP on %u rank%s of the plan? This cannot be undone.",
                                 text_grouped(&m->scratch, progress.xp_to_spend), progress.ranks_to_buy,
                                 progress.ranks_to_buy == 1 ? "" : "s"),
                    0);
    } else if (raise_next(m, &progress)) {
        STATE_EDIT(m->state, character_plan, next.spending = true);
    }
}

static void go_on_spending(machine *m) {
    plan_progress progress;
    const connection_state *c = m->state->connection;
    bool interrupted = *m->state->spending->error || c->tainted || c->pending != PENDING_NONE;
    bool goes_on = !interrupted && find_progress(m, &progress, NULL) && raise_next(m, &progress);
    if (!goes_on) STATE_EDIT(m->state, character_plan, next.spending = false);
}

static void apply_event(machine *m, const message *entry) {
    if (entry->type == EVENT_player_described) {
        STATE_EDIT(m->state, character_plan, next.extras.count = 0);
        EACH (const object_property, p, entry->player_described->properties) take_property(m, p);
    } else if (entry->type == EVENT_property_set) {
        uint32_t object = entry->property_set->object;
        if (!object || object == m->state->player->id) take_property(m, &entry->property_set->property);
    } else if (entry->type == EVENT_plan_recalled) {
        STATE_EDIT(m->state, character_plan, next.plan = entry->plan_recalled->plan);
    }
}

static void apply(machine *m, const message *entry) {
    if (entry->type == COMMAND_follow_plan)
        follow(m, &entry->follow_plan->plan);
    else if (entry->type == COMMAND_spend_on_plan)
        spend(m, entry->spend_on_plan->confirmed);
    else if (dialog_accepted(m, DIALOG_SPEND_ON_PLAN))
        spend(m, true);
    else if (m->state->character_plan->spending && !m->state->spending->key)
        go_on_spending(m);
    else if (phase_in_world(m))
        apply_event(m, entry);
}

static void reset(machine *m) { state_clear(m->state, PART_character_plan); }

const owner character_plan_owner = {.apply = apply, .reset = reset};
