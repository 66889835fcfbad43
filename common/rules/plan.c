#include "common/rules/plan.h"

#include <stdlib.h>

#include "common/rules/character_text.h"
#include "common/rules/creation_skills.h"
#include "proto/bus/codes.h"

const char *const PLAN_CANTRIP_NAMES[] = {"none", "minor", "major", "epic", "legendary"};

stat_kind plan_stat_kind(step_kind kind) {
    if (kind == STEP_ATTRIBUTE) return STAT_ATTRIBUTE;
    return kind == STEP_VITAL ? STAT_VITAL : STAT_SKILL;
}

step_kind plan_ranks_kind(stat_kind kind) {
    if (kind == STAT_ATTRIBUTE) return STEP_ATTRIBUTE;
    return kind == STAT_VITAL ? STEP_VITAL : STEP_SKILL;
}

uint32_t plan_attribute_id(attribute_slot slot) {
    static const uint32_t ids[] = {ATTRIBUTE_ID_STRENGTH,  ATTRIBUTE_ID_ENDURANCE, ATTRIBUTE_ID_COORDINATION,
                                   ATTRIBUTE_ID_QUICKNESS, ATTRIBUTE_ID_FOCUS,     ATTRIBUTE_ID_SELF};
    return ids[slot];
}

uint32_t plan_top_level(const creation_rules *rules) {
    return rules->xp ? (uint32_t)rules->xp->level.count - 1 : 0;
}

bool plan_require_tables(const creation_rules *rules, failure *why) {
    return plan_top_level(rules) || failed(why, "the game data does not say what levels and ranks cost");
}

uint32_t plan_last_level(const build_plan *plan) {
    return plan->steps.count ? plan->steps.items[plan->steps.count - 1].level : 1;
}

const char *plan_subject_name(const creation_rules *rules, step_kind kind, uint32_t id) {
    if (kind == STEP_EXTRA) return id < PLAN_EXTRA_COUNT ? PLAN_EXTRAS[id].name : "";
    if (plan_stat_kind(kind) != STAT_SKILL) return character_text_stat_name(NULL, plan_stat_kind(kind), id);
    const dat_skill *skill = creation_skill(rules, id);
    return skill ? skill->name : "";
}

uint32_t plan_most(const creation_rules *rules, step_kind kind, uint32_t id) {
    const dat_xp_table *xp = rules->xp;
    switch (kind) {
    case STEP_TRAINING: return SKILL_SPECIALIZED;
    case STEP_EXTRA: return PLAN_EXTRAS[id].most;
    case STEP_ATTRIBUTE: return (uint32_t)xp->attribute.count - 1;
    case STEP_VITAL: return (uint32_t)xp->vital.count - 1;
    default:
        return (uint32_t)(xp->trained.count > xp->specialized.count ? xp->trained : xp->specialized).count -
               1;
    }
}

static int compare_steps(const void *left, const void *right) {
    const plan_step *a = left, *b = right;
    if (a->level != b->level) return a->level < b->level ? -1 : 1;
    if (a->kind != b->kind) return a->kind < b->kind ? -1 : 1;
    return (a->id > b->id) - (a->id < b->id);
}

static bool check_step(const creation_rules *rules, const plan_step *step, failure *why) {
    const char *name = plan_subject_name(rules, step->kind, step->id);
    if (step->level < 1 || step->level > plan_top_level(rules))
        return failed(why, "level %u is outside 1 to %u", step->level, plan_top_level(rules));
    if (!*name) return failed(why, "there is no %s with the id %u", step_kind_text(step->kind), step->id);
    uint32_t least = step->kind == STEP_TRAINING ? SKILL_TRAINED : 1;
    uint32_t most = plan_most(rules, step->kind, step->id);
    if (step->amount >= least && step->amount <= most) return true;
    return failed(why, "%s: %u is outside %u to %u", name, step->amount, least, most);
}

static bool check_steps(const creation_rules *rules, const build_plan *plan, failure *why) {
    if (plan->steps.count && !plan_require_tables(rules, why)) return false;
    if (plan->steps.count > PLAN_STEP_LIMIT) return failed(why, "it has more than %d steps", PLAN_STEP_LIMIT);
    EACH (const plan_step, step, plan->steps) {
        if (!check_step(rules, step, why)) return false;
        if (step > plan->steps.items && compare_steps(step - 1, step) >= 0)
            return failed(why, "its steps are not in order of level, kind and id");
    }
    return true;
}

bool plan_check(const creation_rules *rules, const build_plan *plan, failure *why) {
    if (plan->buffs > PLAN_BUFFS_MAX) return failed(why, "plan: buffs go up to %d", PLAN_BUFFS_MAX);
    if (plan->cantrips > PLAN_CANTRIPS_MAX)
        return failed(why, "plan: cantrips go up to %d", PLAN_CANTRIPS_MAX);
    failure cause;
    return check_steps(rules, plan, &cause) || failed(why, "plan: %s", cause.text);
}

const plan_step *plan_find(const build_plan *plan, const plan_step *like) {
    if (!plan->steps.count) return NULL;
    return bsearch(like, plan->steps.items, plan->steps.count, sizeof *like, compare_steps);
}

bool plan_put(build_plan *plan, plan_step step, arena *memory, failure *why) {
    plan_step *steps = arena_take(memory, plan->steps.count + 1, sizeof step);
    size_t count = 0;
    EACH (const plan_step, old, plan->steps) {
        if (compare_steps(old, &step) >= 0) break;
        steps[count] = *old;
        count++;
    }
    steps[count] = step;
    count += step.amount > 0;
    EACH (const plan_step, old, plan->steps) {
        if (compare_steps(old, &step) <= 0) continue;
        steps[count] = *old;
        count++;
    }
    if (count > PLAN_STEP_LIMIT) return failed(why, "a plan holds at most %d steps", PLAN_STEP_LIMIT);
    plan->steps.items = steps;
    plan->steps.count = count;
    return true;
}

void plan_keep(build_plan *plan, arena *memory) {
    plan_step *steps = arena_take(memory, plan->steps.count, sizeof *steps);
    for (size_t i = 0; i < plan->steps.count; i++) steps[i] = plan->steps.items[i];
    plan->steps.items = steps;
}
