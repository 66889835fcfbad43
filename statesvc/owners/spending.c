// Owns raising and training, from the command to the server's answer. ACE answers a request that it refuses
// with silence and a warning in its log, so everything is checked here first.
#include "statesvc/owners/spending.h"

#include "common/base/text.h"
#include "common/rules/character_sheet.h"
#include "common/rules/character_values.h"
#include "common/rules/experience.h"
#include "statesvc/owners/dialog.h"
#include "statesvc/owners/require.h"

static const seconds ANSWER_WAIT = 10;

bool spending_require_ready(machine *m) {
    if (!require_own_client(m) || !require_phase(m, PHASE_WORLD) || !require_no_pending(m) ||
        !require_server(m) || !require_irreversible_allowed(m))
        return false;
    return !m->state->spending->key ||
           entry_refuse(m, REFUSAL_BUSY, "the server has yet to answer the last raise or training");
}

// The stat that a command names, if the character may spend on it now; or NULL, having refused.
static const stat_row *require_stat(machine *m, stat_kind kind, uint32_t id) {
    if (!spending_require_ready(m)) return NULL;
    const stat_row *row = character_find_stat(m->state, kind, id);
    if (row && row->name[0]) return row;
    entry_refuse(m, REFUSAL_NOT_FOUND, "the character has no %s with the id %u", stat_kind_text(kind), id);
    return NULL;
}

static void await_answer(machine *m, const stat_row *row) {
    state_set(m->state, PART_spending,
              &(spending_state){.key = row->key, .deadline = m->entry->at + ANSWER_WAIT});
}

static bool require_ranks(machine *m, const dat_xp_table *table, const stat_row *row, uint32_t ranks) {
    if (row->stat.kind == STAT_SKILL && row->stat.training < SKILL_TRAINED)
        return entry_refuse(m, REFUSAL_INVALID, "%s has to be trained before it can be raised", row->name);
    uint32_t left = experience_ranks_left(table, &row->stat);
    if (left == 0) return entry_refuse(m, REFUSAL_INVALID, "%s is at its highest rank", row->name);
    if (ranks > left)
        return entry_refuse(m, REFUSAL_INVALID, "%s can be raised by only %u more", row->name, left);
    uint32_t cost = experience_cost(table, &row->stat, ranks);
    uint64_t unspent = m->state->sheet->unspent_xp;
    if (cost <= unspent) return true;
    return entry_refuse(m, REFUSAL_INVALID, "raising %s by %u costs %s XP, and you have %s", row->name, ranks,
                        text_grouped(&m->scratch, cost), text_grouped(&m->scratch, unspent));
}

bool spending_raise(machine *m, const raise_command *given) {
    const stat_row *row = require_stat(m, given->kind, given->id);
    if (!row) return false;
    failure why;
    dat_set *data = entry_game_data(m, &why);
    const dat_xp_table *table = data ? dat_get_xp_table(data, &why) : NULL;
    if (!table)
        return entry_refuse(m, REFUSAL_NO_DATA, "the game data does not say what ranks cost: %s", why.text);
    uint32_t ranks = given->ranks ? given->ranks : 1;
    if (!require_ranks(m, table, row, ranks)) return false;
    entry_request(m, event_of(raise_sent, .kind = given->kind, .id = given->id,
                              .xp = experience_cost(table, &row->stat, ranks)));
    await_answer(m, row);
    return true;
}

static const char *credits_text(machine *m, uint32_t credits) {
    return arena_format(&m->scratch, "%u skill credit%s", credits, credits == 1 ? "" : "s");
}

static void train(machine *m, uint32_t id, bool confirmed) {
    const stat_row *row = require_stat(m, STAT_SKILL, id);
    if (!row) return;
    sheet_tables tables = character_sheet_tables(entry_game_data(m, NULL));
    sheet_stat skill = character_sheet_stat(row, &tables);
    uint32_t credits = m->state->sheet->skill_credits;
    if (row->stat.training >= SKILL_TRAINED) {
        entry_refuse(m, REFUSAL_INVALID, "%s is already trained", row->name);
    } else if (!skill.trainable) {
        entry_refuse(m, REFUSAL_INVALID, "%s cannot be trained", row->name);
    } else if (skill.train_cost > credits) {
        entry_refuse(m, REFUSAL_INVALID, "training %s costs %s, and you have %u", row->name,
                     credits_text(m, skill.train_cost), credits);
    } else if (!confirmed) {
        dialog_open(m, DIALOG_TRAIN,
                    arena_format(&m->scratch, "Train %s for %s? You have %u, and they are hard to get back.",
                                 row->name, credits_text(m, skill.train_cost), credits),
                    id);
    } else {
        entry_request(m, event_of(train_sent, .skill = id, .credits = (int32_t)skill.train_cost));
        await_answer(m, row);
    }
}

static void follow(machine *m, const message *entry) {
    const spending_state *awaited = m->state->spending;
    if (entry->type == EVENT_stat_set && !entry->stat_set->object) {
        const character_stat *stat = &entry->stat_set->stat;
        if (character_stat_key(stat->kind, stat->id) == awaited->key) state_clear(m->state, PART_spending);
    } else if (entry->type == EVENT_tick && entry->at >= awaited->deadline) {
        static const char error[] =
            "The server did not answer. Its costs may differ from those in your game data.";
        dialog_raise_toast(m, true, error);
        state_set(m->state, PART_spending, &(spending_state){.error = error});
    }
}

static void apply(machine *m, const message *entry) {
    if (entry->type == COMMAND_raise)
        spending_raise(m, entry->raise);
    else if (entry->type == COMMAND_train)
        train(m, entry->train->skill, entry->train->confirmed);
    else if (dialog_accepted(m, DIALOG_TRAIN))
        train(m, m->state->dialog->subject, true);
    else if (m->state->spending->key)
        follow(m, entry);
}

static void reset(machine *m) { state_clear(m->state, PART_spending); }

static seconds timeout(const app_state *s) { return stamp_or_never(s->spending->deadline); }

const owner spending_owner = {.apply = apply, .reset = reset, .timeout = timeout};
