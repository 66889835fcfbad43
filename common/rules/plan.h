// Plans: what a character is to have at later levels, as a sorted list of steps.
//
// A plan is valid when its steps name things that exist. Whether a given start can follow it is another
// matter, which plan_review.h answers, so that changing the start never makes a draft invalid.
#pragma once

#include "common/rules/creation_rules.h"
#include "common/rules/plan_extras.h"

enum { PLAN_STEP_LIMIT = 1000, PLAN_BUFFS_MAX = 8, PLAN_CANTRIPS_MAX = 4 };

extern const char *const PLAN_CANTRIP_NAMES[PLAN_CANTRIPS_MAX + 1]; // "none", "minor" and so on

static inline bool plan_is_empty(const build_plan *plan) {
    return !plan->steps.count && !plan->buffs && !plan->cantrips;
}

static inline bool plan_step_is_ranks(const plan_step *step) { return step->kind >= STEP_ATTRIBUTE; }

// The stat that a step of training or ranks is about, and the kind of step that gives a stat ranks.
stat_kind plan_stat_kind(step_kind kind);
step_kind plan_ranks_kind(stat_kind kind);

uint32_t plan_attribute_id(attribute_slot slot);

// The highest level in the game data; 0 if it has no experience table, and then there are no plans.
uint32_t plan_top_level(const creation_rules *rules);
bool plan_require_tables(const creation_rules *rules, failure *why);

uint32_t plan_last_level(const build_plan *plan); // of its last stage; 1 if it has none

// "Strength", "War Magic" or "Jack of All Trades"; empty if there is no such thing.
const char *plan_subject_name(const creation_rules *rules, step_kind kind, uint32_t id);

// The greatest amount that any character can have of it.
uint32_t plan_most(const creation_rules *rules, step_kind kind, uint32_t id);

// Takes any plan, and names the first thing that is wrong.
bool plan_check(const creation_rules *rules, const build_plan *plan, failure *why);

// The step with the level, kind and id of `like`, or NULL.
const plan_step *plan_find(const build_plan *plan, const plan_step *like);

// Adds the step, or replaces the one that plan_find gives; an amount of 0 removes that one. The new list of
// steps lives in `memory`, and the old is untouched. Fails if the plan is full.
bool plan_put(build_plan *plan, plan_step step, arena *memory, failure *why);

// Copies the plan's steps into `memory`.
void plan_keep(build_plan *plan, arena *memory);
