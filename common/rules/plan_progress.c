#include "common/rules/plan_progress.h"

#include "common/base/text.h"
#include "common/rules/character_values.h"
#include "common/rules/creation_skills.h"
#include "common/rules/experience.h"

static character_stat stat_of(const app_state *s, const plan_step *step) {
    const stat_row *row = character_find_stat(s, plan_stat_kind(step->kind), step->id);
    return row ? row->stat : (character_stat){.kind = STAT_SKILL};
}

// The server does not tell of an extra that has no property, so that counts as done once its level has
// passed.
static uint32_t amount_held(const app_state *s, const plan_step *step) {
    if (step->kind == STEP_TRAINING) return stat_of(s, step).training;
    if (step->kind != STEP_EXTRA) return stat_of(s, step).ranks;
    if (!PLAN_EXTRAS[step->id].property) return step->level < s->sheet->level ? step->amount : 0;
    EACH (const extra_uses, held, s->character_plan->extras)
        if (held->id == step->id) return held->uses;
    return 0;
}

// Ranks that are planned for a specialised skill would cost too much while it is only trained.
static bool awaits_specializing(const build_plan *plan, const plan_step *ranks, const character_stat *stat) {
    EACH (const plan_step, step, plan->steps)
        if (step->kind == STEP_TRAINING && step->id == ranks->id && step->level <= ranks->level &&
            step->amount > stat->training)
            return true;
    return false;
}

static void price_ranks(const creation_rules *rules, const app_state *s, next_step *next) {
    character_stat stat = stat_of(s, &next->step);
    if (stat.kind == STAT_SKILL && stat.training < SKILL_TRAINED) {
        next->needs = "once it is trained";
    } else if (stat.kind == STAT_SKILL && awaits_specializing(&s->character_plan->plan, &next->step, &stat)) {
        next->needs = "once it is specialized";
    } else {
        dat_numbers totals = experience_rank_totals(rules->xp, &stat);
        uint32_t total =
            totals.items[next->step.amount < totals.count ? next->step.amount : totals.count - 1];
        next->xp = total > stat.spent ? total - stat.spent : 0;
    }
}

static next_step price_step(const creation_rules *rules, const app_state *s, const plan_step *step) {
    next_step next = {*step, amount_held(s, step)};
    if (plan_step_is_ranks(step)) {
        price_ranks(rules, s, &next);
    } else if (step->kind == STEP_TRAINING && next.has < SKILL_TRAINED) {
        int32_t cost = creation_skill(rules, step->id)->trained_cost;
        next.credits = cost > 0 ? (uint32_t)cost : 0;
    } else {
        next.needs = "to be done in the game";
    }
    return next;
}

// A step that is due stands for the earlier ones about the same thing.
static void add_step(plan_progress *progress, next_step next, uint32_t level) {
    EACH (next_step, earlier, *progress) {
        if (next.step.level > level || earlier->step.kind != next.step.kind ||
            earlier->step.id != next.step.id)
            continue;
        if (next.step.amount > earlier->step.amount) *earlier = next;
        return;
    }
    progress->items[progress->count] = next;
    progress->count++;
}

typedef struct {
    next_step *next;
    character_stat stat; // with what has been allotted so far
} purchase;

// Gives out `budget` a rank at a time. Returns whether these steps are then all complete.
static bool allot(const dat_xp_table *xp, purchase *open, size_t count, uint64_t budget,
                  plan_progress *progress) {
    for (;;) {
        purchase *cheapest = NULL;
        uint32_t lowest = 0;
        for (purchase *p = open; p < open + count; p++) {
            uint32_t cost = p->stat.ranks < p->next->step.amount ? experience_cost(xp, &p->stat, 1) : 0;
            if (!cost || (cheapest && cost >= lowest)) continue;
            cheapest = p;
            lowest = cost;
        }
        if (!cheapest) return true;
        if (progress->xp_to_spend + lowest > budget) return false;
        cheapest->stat.spent += lowest;
        uint32_t reached =
            experience_rank_at(experience_rank_totals(xp, &cheapest->stat), cheapest->stat.spent);
        cheapest->stat.ranks = reached > cheapest->stat.ranks ? reached : cheapest->stat.ranks + 1;
        cheapest->next->buys++;
        progress->ranks_to_buy++;
        progress->xp_to_spend += lowest;
    }
}

// A later step for a stat goes on from what the due one was allotted.
static void allot_experience(const creation_rules *rules, const app_state *s, plan_progress *progress,
                             arena *memory) {
    purchase *open = arena_take(memory, progress->count, sizeof *open);
    size_t count = 0;
    for (int later = 0; later < 2; later++) {
        size_t first = count;
        EACH (next_step, next, *progress) {
            if (!plan_step_is_ranks(&next->step) || next->needs ||
                (next->step.level > s->sheet->level) != later)
                continue;
            open[count] = (purchase){next, stat_of(s, &next->step)};
            for (size_t i = 0; i < first; i++)
                if (open[i].next->step.kind == next->step.kind && open[i].stat.id == next->step.id)
                    open[count].stat = open[i].stat;
            count++;
        }
        if (!allot(rules->xp, open + first, count - first, s->sheet->unspent_xp, progress)) return;
    }
}

plan_progress plan_progress_of(const creation_rules *rules, const app_state *s, arena *memory) {
    const build_plan *plan = &s->character_plan->plan;
    plan_progress progress = {arena_take(memory, plan->steps.count, sizeof *progress.items)};
    uint32_t last_level = UINT32_MAX;
    EACH (const plan_step, step, plan->steps) {
        if (step->level > last_level) break;
        if (amount_held(s, step) >= step->amount) continue;
        next_step next = price_step(rules, s, step);
        if (plan_step_is_ranks(step) && !next.needs && !next.xp) continue; // the skill has no more ranks
        add_step(&progress, next, s->sheet->level);
        if (step->level > s->sheet->level && plan_step_is_ranks(step)) last_level = step->level;
    }
    allot_experience(rules, s, &progress, memory);
    return progress;
}

const char *plan_progress_text(const next_step *next, arena *memory) {
    if (next->needs) return next->needs;
    if (next->step.kind == STEP_TRAINING)
        return arena_format(memory, "%u credit%s%s", next->credits, next->credits == 1 ? "" : "s",
                            next->step.amount == SKILL_SPECIALIZED ? " to train it first" : "");
    return arena_format(memory, "at %u, with %s XP to go", next->has, text_grouped(memory, next->xp));
}
