// A draft's character at a later level, having taken the steps of its plan as ACE would carry them out.
// Everything here needs a valid draft, and game data that passes plan_require_tables.
#pragma once

#include "common/rules/plan.h"

enum { PLAN_VITALS = 3, PLAN_FIRST_SKILL = ATTRIBUTE_COUNT + PLAN_VITALS };
enum { PLAN_CREATION_RANKS = 5 }; // that a skill trained at creation is given
enum { PLAN_STATS = PLAN_FIRST_SKILL + SKILL_SLOTS };

typedef struct {
    const creation_rules *rules;
    const dat_heritage *heritage;
    uint32_t level;
    character_stat stats[PLAN_STATS]; // attributes in the screen's order, vitals, then skills by id
    uint32_t extras[PLAN_EXTRA_COUNT];
    int64_t xp_spent, luminance_spent;
    int64_t credits_spent; // since creation, which may have left some over: then it starts below 0
    int64_t extra_credits;
} plan_sheet;

// The position in `stats` of what a step of training or ranks is about.
size_t plan_sheet_index(step_kind kind, uint32_t id);

// The new character, before any step.
plan_sheet plan_sheet_start(const creation_rules *rules, const creation_draft *draft);

// With every step up to this level, whether or not it can be paid for.
plan_sheet plan_sheet_at(const creation_rules *rules, const creation_draft *draft, uint32_t level);

// Takes one step, at its level. If the rules do not allow it, takes as much of it as they do and says why.
bool plan_sheet_take(plan_sheet *sheet, const plan_step *step, failure *why);

// What it has of a step's subject, in the step's terms.
uint32_t plan_sheet_amount(const plan_sheet *sheet, step_kind kind, uint32_t id);

// Either is negative when the plan asks for more than the level gives.
int64_t plan_sheet_xp_left(const plan_sheet *sheet);
int64_t plan_sheet_credits_left(const plan_sheet *sheet);

// All that has been earned by a level.
int64_t plan_xp_at(const creation_rules *rules, uint32_t level);
int64_t plan_credits_at(const creation_rules *rules, uint32_t level);

// The augmentation that is the only way to specialise this skill, or NO_EXTRA.
uint32_t plan_essence_for(const dat_skill *skill);

typedef struct {
    uint32_t base;  // from attributes, ranks, and the extras that count as such
    uint32_t value; // as the server uses it: with every extra, and the plan's buffs and cantrips
    bool usable;    // false for a skill that needs training, or that the game data lacks
} plan_value;

void plan_sheet_values(const plan_sheet *sheet, const build_plan *plan, plan_value values[PLAN_STATS]);
