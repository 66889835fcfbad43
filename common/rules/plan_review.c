#include "common/rules/plan_review.h"

#include "common/base/text.h"

// By the level at which each comes.
static int64_t extra_credits_at(const plan_step **next, const plan_step *end, uint32_t level,
                                uint32_t uses[PLAN_EXTRA_COUNT]) {
    int64_t gained = 0;
    for (; *next < end && (*next)->level <= level; *next += 1) {
        const plan_step *step = *next;
        if (step->kind != STEP_EXTRA || PLAN_EXTRAS[step->id].effect != EFFECT_CREDIT) continue;
        if (step->amount <= uses[step->id]) continue;
        gained += step->amount - uses[step->id];
        uses[step->id] = step->amount;
    }
    return gained;
}

uint32_t plan_level_with_credits(const creation_rules *rules, const build_plan *plan, int64_t credits) {
    uint32_t uses[PLAN_EXTRA_COUNT] = {0};
    const plan_step *next = plan->steps.items;
    int64_t earned = 0;
    for (uint32_t level = 1; level <= plan_top_level(rules); level++) {
        if (level > 1) earned += rules->xp->credits.items[level];
        if (next) earned += extra_credits_at(&next, plan->steps.items + plan->steps.count, level, uses);
        if (earned >= credits) return level;
    }
    return 0;
}

static uint32_t level_with_xp(const creation_rules *rules, int64_t xp) {
    for (uint32_t level = 1; level <= plan_top_level(rules); level++)
        if (plan_xp_at(rules, level) >= xp) return level;
    return 0;
}

typedef struct {
    const build_plan *plan;
    plan_sheet sheet;
    plan_review review;
    arena *memory;
} reviewer;

static void warn(reviewer *r, bool impossible, const char *warning) {
    build_notes_add(&r->review.warnings, r->memory, "%s", warning);
    if (impossible && !r->review.impossible) r->review.impossible = warning;
}

static int64_t most_extra_credits(void) {
    int64_t credits = 0;
    for (uint32_t id = 0; id < PLAN_EXTRA_COUNT; id++)
        if (PLAN_EXTRAS[id].effect == EFFECT_CREDIT) credits += PLAN_EXTRAS[id].most;
    return credits;
}

static void warn_of_credits(reviewer *r, const reviewed_step *done) {
    const plan_step *step = done->step;
    const char *name = plan_subject_name(r->sheet.rules, step->kind, step->id);
    if (done->affordable_at) {
        warn(r, false,
             arena_format(r->memory,
                          "Level %u: there are not enough skill credits to have %s %s until level %u.",
                          step->level, name, skill_level_text(step->amount), done->affordable_at));
        return;
    }
    const creation_rules *rules = r->sheet.rules;
    uint32_t top = plan_top_level(rules);
    long long missing = r->sheet.credits_spent - plan_credits_at(rules, top) - most_extra_credits();
    if (missing > 0)
        warn(r, true,
             arena_format(
                 r->memory,
                 "%s can never be %s from this start: level %u, with every extra credit, is %lld short.",
                 name, skill_level_text(step->amount), top, missing));
    else
        warn(r, false,
             arena_format(
                 r->memory,
                 "To have %s %s takes more skill credits than level %u gives. Plan those of quests or "
                 "the Skill aura.",
                 name, skill_level_text(step->amount), top));
}

static reviewed_step review_step(reviewer *r, const plan_step *step) {
    plan_sheet *sheet = &r->sheet;
    reviewed_step done = {step, -sheet->xp_spent, -sheet->luminance_spent, -sheet->credits_spent};
    done.is_reached = plan_sheet_amount(sheet, step->kind, step->id) >= step->amount;
    failure why;
    if (!plan_sheet_take(sheet, step, &why)) {
        done.problem = arena_format(r->memory, "%s", why.text);
        warn(r, true, arena_format(r->memory, "Level %u: %s.", step->level, why.text));
    }
    done.xp += sheet->xp_spent;
    done.luminance += sheet->luminance_spent;
    done.credits += sheet->credits_spent;
    if (!done.credits) return done;
    done.affordable_at = plan_level_with_credits(sheet->rules, r->plan, sheet->credits_spent);
    if (!done.affordable_at || done.affordable_at > step->level) warn_of_credits(r, &done);
    return done;
}

static void warn_of_xp(reviewer *r, const reviewed_stage *stage) {
    uint32_t level = level_with_xp(r->sheet.rules, r->sheet.xp_spent);
    const char *missing = text_grouped(r->memory, (uint64_t)-stage->xp_left);
    const char *outlook =
        level ? arena_format(r->memory, "there is enough at level %u", level) : "no level gives enough";
    warn(r, !level,
         arena_format(r->memory, "Level %u: the plan is %s XP short; %s.", stage->level, missing, outlook));
}

plan_review plan_review_of(const creation_rules *rules, const creation_draft *draft, arena *memory) {
    const build_plan *plan = &draft->plan;
    if (!plan->steps.count) return (plan_review){0};
    reviewer r = {.plan = plan, .sheet = plan_sheet_start(rules, draft), .memory = memory};
    reviewed_step *steps = arena_take(memory, plan->steps.count, sizeof *steps);
    r.review.stages.items = arena_take(memory, plan->steps.count, sizeof(reviewed_stage));
    for (size_t at = 0; at < plan->steps.count; r.review.stages.count++) {
        reviewed_stage *stage = &r.review.stages.items[r.review.stages.count];
        *stage = (reviewed_stage){.level = plan->steps.items[at].level, .steps.items = &steps[at]};
        int64_t spent_before = r.sheet.xp_spent;
        for (; at < plan->steps.count && plan->steps.items[at].level == stage->level; at++) {
            steps[at] = review_step(&r, &plan->steps.items[at]);
            stage->steps.count++;
        }
        stage->xp_left = plan_sheet_xp_left(&r.sheet);
        stage->credits_left = plan_sheet_credits_left(&r.sheet);
        stage->sound = stage->xp_left >= 0;
        EACH (const reviewed_step, step, stage->steps) stage->sound &= plan_step_is_sound(step);
        if (stage->xp_left < 0 && r.sheet.xp_spent > spent_before) warn_of_xp(&r, stage);
    }
    return r.review;
}
