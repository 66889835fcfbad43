// The side of the Plan view: the warnings, and either the stages or the builds to compare with.
#include "uiproc/screens/plan.h"

enum { WARNINGS_SHOWN = 2 };

static void show_warnings(const plan_context *c, element *root) {
    build_notes shown = c->screen->review.warnings;
    size_t hidden = shown.count > WARNINGS_SHOWN ? shown.count - WARNINGS_SHOWN : 0;
    shown.count -= hidden;
    const char *text = build_notes_join(&shown, "\n", c->f->memory);
    if (hidden) text = arena_format(c->f->memory, "%s\nAnd %zu more, in red below.", text, hidden);
    present_text_or_hide(frame_find(c->f, root, ERROR_NOTE), text);
}

// The stages.

static void move_step(const plan_context *c, plan_step step, uint32_t level) {
    frame_send(c->f, command_of(move_plan_step, .step = step, .level = level));
}

static void show_stage(const plan_context *c, element *row, const reviewed_stage *stage) {
    element *note = frame_find(c->f, row, ITEM_NOTE);
    widget_set_textf(frame_find(c->f, row, ITEM_NAME), "Level %u", stage->level);
    widget_set_textf(note, "leaves %s", plan_text_left(stage, c->f->memory));
    widget_set_state(note, stage->xp_left < 0 || stage->credits_left < 0 ? TONE_BAD : TONE_QUIET);
}

// Steps beyond the level shown are dimmed.
static void run_step(const plan_context *c, element *row, const reviewed_step *step) {
    element *name = frame_find(c->f, row, ITEM_NAME), *note = frame_find(c->f, row, ITEM_NOTE);
    uint32_t tone = step->step->level > c->sheet.level ? TONE_QUIET : 0;
    widget_set_text(name, plan_text_step(&c->rules, step->step, c->f->memory));
    widget_set_state(name, tone);
    widget_set_text(note, plan_text_cost(step, c->f->memory));
    widget_set_state(note, plan_step_is_sound(step) ? tone : TONE_BAD);
    widget_set_tooltip(row, step->problem ? present_sentence(c->f, step->problem) : "");
    if (widget_clicked(frame_find(c->f, row, PLAN_REMOVE))) move_step(c, *step->step, 0);
}

static void take_step_keys(const plan_context *c, const plan_step *step) {
    const build_plan *plan = &c->draft->plan;
    int32_t by = plan_take_arrows(c->f);
    if (by) {
        plan_go_to_level(c, (int64_t)step->level + by > 0 ? step->level + (uint32_t)by : 1);
        if (c->screen->level != step->level) move_step(c, *step, c->screen->level);
        c->screen->step.level = c->screen->level;
    } else if (frame_take_key(c->f, KEY_DELETE, 0)) {
        move_step(c, *step, 0);
        bool is_last = step + 1 == plan->steps.items + plan->steps.count;
        if (plan->steps.count > 1) c->screen->step = is_last ? step[-1] : step[1];
    }
}

// A step's subject is its position in the plan, and a stage's its position among the stages.
static void run_stages(const plan_context *c, element *list) {
    const plan_review *review = &c->screen->review;
    const build_plan *plan = &c->draft->plan;
    plan_rows rows = plan_rows_new(c->f, 2 * plan->steps.count);
    const reviewed_step *steps = review->stages.count ? review->stages.items->steps.items : NULL;
    EACH (const reviewed_stage, stage, review->stages) {
        plan_rows_add(&rows, PLAN_HEADING_TEMPLATE, (size_t)(stage - review->stages.items));
        EACH (const reviewed_step, step, stage->steps)
            plan_rows_add(&rows, PLAN_ITEM_TEMPLATE, (size_t)(step - steps));
    }
    const plan_step *step = plan_find(plan, &c->screen->step);
    size_t selected = step ? (size_t)(step - plan->steps.items) : NO_ROW;
    if (plan_rows_run(list, &rows, &selected)) {
        step = &plan->steps.items[selected];
        c->screen->step = *step;
        plan_go_to_level(c, step->level);
    }
    EACH_ROW(row, list) {
        size_t subject = rows.subjects[widget_row_index(row)];
        if (rows.templates[widget_row_index(row)] == PLAN_HEADING_TEMPLATE)
            show_stage(c, row, &review->stages.items[subject]);
        else if (steps)
            run_step(c, row, &steps[subject]);
    }
    if (step && widget_has_focus(list)) take_step_keys(c, step);
}

// The builds.

static const char *compared_note(const plan_context *c, const saved_build *build) {
    if (build->problem) return build->problem;
    plan_sheet sheet = plan_sheet_at(&c->rules, &build->draft, c->sheet.level);
    reviewed_stage left = {.xp_left = plan_sheet_xp_left(&sheet),
                           .credits_left = plan_sheet_credits_left(&sheet)};
    return arena_format(c->f->memory, "%s  ·  %s left", sheet.heritage->name,
                        plan_text_left(&left, c->f->memory));
}

// The first row is for no build. Returns how many builds there are.
static size_t run_builds(const plan_context *c, element *list) {
    saved_builds_update(&c->screen->builds, c->f, &c->rules);
    saved_builds builds = c->screen->builds.list;
    size_t selected = 0;
    for (size_t i = 0; i < builds.count; i++)
        if (strcmp(builds.items[i].title, c->view->compared) == 0) selected = i + 1;
    widget_set_rows(list, builds.count ? builds.count + 1 : 0, NULL);
    if (widget_picked_row(list, &selected)) {
        const saved_build *build = selected ? &builds.items[selected - 1] : NULL;
        bool usable = build && !build->problem;
        frame_send(c->f, usable ? command_of(compare_build, .title = build->title, .draft = build->draft)
                                : command_of(compare_build, 0));
    }
    if (*c->view->compared && c->f->settled) widget_set_selected_row(list, selected);
    EACH_ROW(row, list) {
        const saved_build *build = widget_row_index(row) ? &builds.items[widget_row_index(row) - 1] : NULL;
        widget_set_text(frame_find(c->f, row, ITEM_NAME), build ? build->title : "No comparison");
        widget_set_text(frame_find(c->f, row, ITEM_NOTE),
                        build ? compared_note(c, build) : "Show this character alone");
    }
    return builds.count;
}

void plan_run_side(const plan_context *c, element *root) {
    element *none = frame_find(c->f, root, PLAN_SIDE_NONE);
    show_warnings(c, root);
    if (c->view->choosing) {
        size_t count = run_builds(c, frame_find(c->f, root, PLAN_BUILDS));
        present_empty_state(none, !count,
                            "No builds yet. Save this character, change it, and compare the two here.");
        return;
    }
    c->screen->builds.listed = false;
    run_stages(c, frame_find(c->f, root, PLAN_STAGES));
    present_empty_state(
        none, !c->draft->plan.steps.count,
        "Nothing is planned yet. Choose a level, then train skills and add ranks on the sheet.");
}
