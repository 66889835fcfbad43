#include "uiproc/panels/character_plan.h"

#include "common/base/text.h"
#include "common/rules/plan_progress.h"
#include "common/rules/plan_text.h"
#include "uiproc/panels/condition.h"
#include "uiproc/screens/controller/present.h"

static bool is_idle(const frame *f) {
    return f->settled && !f->state->spending->key && !f->state->character_plan->spending;
}

static void run_step(frame *f, element *row, const creation_rules *rules, const next_step *next) {
    element *level = frame_find(f, row, NEXT_LEVEL), *train = frame_find(f, row, NEXT_TRAIN);
    widget_set_textf(level, "%u", next->step.level);
    widget_set_state(level, next->step.level <= f->state->sheet->level ? TONE_BUSY : TONE_QUIET);
    widget_set_text(frame_find(f, row, ITEM_NAME), plan_text_step(rules, &next->step, f->memory));
    widget_set_text(frame_find(f, row, ITEM_NOTE), plan_progress_text(next, f->memory));
    present_text_or_hide(frame_find(f, row, NEXT_GAIN),
                         next->buys ? arena_format(f->memory, "+%u", next->buys) : "");
    widget_set_visible(train, next->step.kind == STEP_TRAINING && !next->needs && condition_can_act(f));
    widget_set_enabled(train, next->credits <= f->state->sheet->skill_credits);
    if (widget_clicked(train) && is_idle(f)) frame_send(f, command_of(train, .skill = next->step.id));
}

static const char *run_steps(frame *f, element *page, const creation_rules *rules) {
    plan_progress progress = plan_progress_of(rules, f->state, f->memory);
    element *list = frame_find(f, page, NEXT_STEPS), *spend = frame_find(f, page, NEXT_SPEND);
    widget_set_rows(list, progress.count, NULL);
    EACH_ROW(row, list) run_step(f, row, rules, &progress.items[widget_row_index(row)]);

    widget_set_enabled(spend, progress.ranks_to_buy && !f->state->character_plan->spending);
    if (progress.ranks_to_buy)
        widget_set_textf(spend, "Spend %s XP", text_grouped(f->memory, progress.xp_to_spend));
    else
        widget_set_text(spend, "Nothing to spend on yet");
    if (widget_clicked(spend) && is_idle(f)) frame_send(f, command_of(spend_on_plan, 0));
    return progress.count ? "" : "The plan is complete.";
}

// Lists the builds that have a plan, and returns how many do.
static size_t run_choices(frame *f, element *list, const creation_rules *rules, plan_page *self) {
    listed_builds *builds = &self->builds;
    saved_builds_update(builds, f, rules);
    const saved_build **planned =
        (const saved_build **)arena_take(f->memory, builds->list.count + 1, sizeof *planned);
    size_t count = 0;
    EACH (const saved_build, build, builds->list) {
        planned[count] = build;
        count += build->draft.plan.steps.count > 0;
    }
    widget_set_rows(list, count, NULL);
    EACH_ROW(row, list) {
        const saved_build *build = planned[widget_row_index(row)];
        widget_set_text(frame_find(f, row, ITEM_NAME), build->title);
        widget_set_text(frame_find(f, row, ITEM_NOTE), saved_builds_note(f, rules, build));
        if (!widget_clicked(frame_find(f, row, NEXT_FOLLOW))) continue;
        frame_send(f, command_of(follow_plan, .plan = build->draft.plan));
        self->choosing = false;
    }
    return count;
}

// Choosing another plan leaves the one that is followed alone until then.
const char *character_plan_run(frame *f, element *page, plan_page *self) {
    const build_plan *plan = &f->state->character_plan->plan;
    dat_set *data = skin_data(f->skin);
    creation_rules rules;
    bool has_rules = data && creation_rules_load(&rules, data, NULL);
    bool follows = has_rules && plan->steps.count && plan_check(&rules, plan, NULL);
    element *change = frame_find(f, page, NEXT_CHANGE), *choices = frame_find(f, page, NEXT_BUILDS);
    if (widget_clicked(change)) self->choosing = !self->choosing;
    bool choosing = self->choosing || !follows;
    widget_set_text(change, choosing ? "Back" : "Change");
    widget_set_visible(change, follows);
    widget_set_visible(frame_find(f, page, NEXT_SPEND), !choosing && condition_can_act(f));
    widget_set_visible(frame_find(f, page, NEXT_STEPS), !choosing);
    widget_set_visible(choices, choosing && has_rules);
    if (!has_rules) return "Plans need the game data, and this session has none.";
    if (!choosing) self->builds.listed = false;
    if (!choosing) return run_steps(f, page, &rules);
    if (run_choices(f, choices, &rules, self)) return "";
    return "No saved build has a plan. Make one under Plan on the creation screen, or put a file of AC "
           "Character Planner among the builds.";
}
