// Whether a draft's start can follow its plan: what each step costs, when it can be afforded, and what is
// wrong.
#pragma once

#include "common/rules/build_notes.h"
#include "common/rules/plan_sheet.h"

typedef struct {
    const plan_step *step;
    int64_t xp, luminance, credits; // that it costs
    uint32_t affordable_at;         // for one that costs credits: the first level, or 0 for never
    const char *problem;            // why the rules do not allow it, or NULL
    bool is_reached;                // already, by the start or an earlier step
} reviewed_step;

// The rules allow it, and its level has the credits.
static inline bool plan_step_is_sound(const reviewed_step *step) {
    return !step->problem &&
           (!step->credits || (step->affordable_at && step->affordable_at <= step->step->level));
}

typedef struct {
    uint32_t level;
    int64_t xp_left, credits_left; // after its steps
    bool sound;                    // all of them are, and it has the experience
    struct {
        const reviewed_step *items;
        size_t count;
    } steps;
} reviewed_stage;

typedef struct {
    struct {
        reviewed_stage *items;
        size_t count;
    } stages;
    build_notes warnings;
    const char *impossible; // the first warning that no later level and no extra credit would end; or NULL
} plan_review;

// It lives in `memory`, and points into the draft's plan.
plan_review plan_review_of(const creation_rules *rules, const creation_draft *draft, arena *memory);

// The first level at which the levels and the plan's extras have given this many credits, or 0 if none.
uint32_t plan_level_with_credits(const creation_rules *rules, const build_plan *plan, int64_t credits);
