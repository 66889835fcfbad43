// What the controllers of the Plan view's parts share.
#pragma once

#include "common/rules/plan_text.h"
#include "uiproc/screens/controller/present.h"
#include "uiproc/screens/controller/saved_builds.h"

enum { PLAN_ITEM_TEMPLATE, PLAN_HEADING_TEMPLATE };

// What the window keeps for itself, and loses without harm when it restarts.
typedef struct {
    uint32_t level;     // as last shown or sent, which the state may not show yet
    size_t stat;        // the selected ones: a position in a plan_sheet's stats,
    size_t extra;       // an extra's id,
    plan_step step;     // and a step of the plan
    uint32_t focus_due; // the id of a list that gets the focus once it shows
    listed_builds builds;

    // The review changes only with the draft.
    uint64_t reviewed_version;
    plan_review review;
    arena review_memory;
} plan_screen_data;

// The draft has been checked against the rules.
typedef struct {
    frame *f;
    plan_screen_data *screen;
    creation_rules rules;
    const creation_draft *draft;
    const plan_view_state *view;
    plan_sheet sheet; // at the level shown
} plan_context;

// Rows that stand for numbered things, under headings.
typedef struct {
    uint8_t *templates;
    size_t *subjects;
    size_t count;
} plan_rows;

// plan_lists.c
plan_rows plan_rows_new(frame *f, size_t most);
void plan_rows_add(plan_rows *rows, uint8_t template, size_t subject);
// Highlights the row of `*selected`, and changes that if the player picks another. Returns whether they did.
bool plan_rows_run(element *list, const plan_rows *rows, size_t *selected);
// How far Left or Right was pressed: 1, or 10 with Shift. Negative for Left, and 0 for neither.
int32_t plan_take_arrows(frame *f);
void plan_run_stats(const plan_context *c, element *list);
void plan_run_extras(const plan_context *c, element *list);

// plan_side.c: the stages, the warnings, and the builds to compare with.
void plan_run_side(const plan_context *c, element *root);

// plan.c
void plan_go_to_level(const plan_context *c, uint32_t level);
