// How far the character in play has come with its plan, and what its experience would buy next.
#pragma once

#include "common/rules/plan.h"
#include "proto/bus/state.h"

typedef struct {
    plan_step step;
    uint32_t has;      // of its amount
    uint64_t xp;       // that the rest costs
    uint32_t credits;  // that training it costs
    const char *needs; // what has to be done first, or in the game itself; NULL if Arwic can do it
    uint32_t buys;     // the ranks that spending now would add
} next_step;

// The steps that are due, and those of the later stages up to the first that lacks ranks.
typedef struct {
    next_step *items;
    size_t count;
    uint64_t xp_to_spend;
    uint32_t ranks_to_buy;
} plan_progress;

// Experience goes to the steps that are due and then to the others, and among those to the cheapest rank
// first. The plan is the state's, and must be valid.
plan_progress plan_progress_of(const creation_rules *rules, const app_state *s, arena *memory);

// "at 12, with 4,100 XP to go"
const char *plan_progress_text(const next_step *next, arena *memory);
