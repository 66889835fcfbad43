#include "common/rules/plan_edit.h"

#include "common/rules/experience.h"

// Whether its level and subject exist.
static bool check_subject(const creation_rules *rules, plan_step subject, failure *why) {
    subject.amount = subject.kind == STEP_TRAINING ? SKILL_TRAINED : 1;
    return plan_check(rules, &(build_plan){.steps = {&subject, 1}}, why);
}

// The sheet just before the step would be taken.
static plan_sheet sheet_before(const creation_rules *rules, const creation_draft *draft, plan_step subject) {
    plan_sheet sheet = plan_sheet_start(rules, draft);
    EACH (const plan_step, step, draft->plan.steps) {
        bool is_subject = step->kind == subject.kind && step->id == subject.id;
        bool is_earlier = step->level == subject.level && step->kind <= subject.kind && !is_subject;
        if (step->level < subject.level || is_earlier) plan_sheet_take(&sheet, step, NULL);
    }
    return sheet;
}

bool plan_edit_adjust(const creation_rules *rules, creation_draft *draft, plan_step subject, int32_t by,
                      arena *memory, failure *why) {
    if (!check_subject(rules, subject, why)) return false;
    const char *name = plan_subject_name(rules, subject.kind, subject.id);
    plan_sheet sheet = sheet_before(rules, draft, subject);
    const plan_step *old = plan_find(&draft->plan, &subject);
    int64_t least = plan_sheet_amount(&sheet, subject.kind, subject.id);
    int64_t now = old && old->amount > least ? old->amount : least;
    int64_t most = plan_most(rules, subject.kind, subject.id);
    if (by < 0 && !old) return failed(why, "level %u adds nothing to %s", subject.level, name);
    if (by > 0 && now >= most) return failed(why, "%s can go no higher", name);

    int64_t wanted = now + by < most ? now + by : most;
    subject.amount = wanted > least ? (uint32_t)wanted : 0;
    if (by > 0 && !plan_sheet_take(&sheet, &subject, why)) {
        subject.amount = plan_sheet_amount(&sheet, subject.kind, subject.id);
        if (subject.amount <= now) return false;
    }
    return plan_put(&draft->plan, subject, memory, why);
}

bool plan_edit_fill(const creation_rules *rules, creation_draft *draft, plan_step subject, arena *memory,
                    failure *why) {
    if (!check_subject(rules, subject, why)) return false;
    if (!plan_step_is_ranks(&subject)) return failed(why, "only an attribute, a vital or a skill has ranks");
    plan_sheet sheet = plan_sheet_at(rules, draft, subject.level);
    const character_stat *stat = &sheet.stats[plan_sheet_index(subject.kind, subject.id)];
    int64_t left = plan_sheet_xp_left(&sheet);
    uint32_t ranks = experience_ranks_affordable(rules->xp, stat, left > 0 ? (uint64_t)left : 0);
    if (!ranks && experience_ranks_left(rules->xp, stat))
        return failed(why, "level %u has too little experience left for a rank of %s", subject.level,
                      plan_subject_name(rules, subject.kind, subject.id));
    return plan_edit_adjust(rules, draft, subject, ranks ? (int32_t)ranks : 1, memory, why);
}

bool plan_edit_move(const creation_rules *rules, creation_draft *draft, plan_step step, uint32_t level,
                    arena *memory, failure *why) {
    const plan_step *found = plan_find(&draft->plan, &step);
    if (!found) return failed(why, "the plan has no such step");
    plan_step moved = *found;
    moved.level = level;
    if (level && !check_subject(rules, moved, why)) return false;
    step.amount = 0;
    plan_put(&draft->plan, step, memory, why);
    if (!level) return true;
    const plan_step *there = plan_find(&draft->plan, &moved);
    if (there && there->amount > moved.amount) return true;
    return plan_put(&draft->plan, moved, memory, why);
}
