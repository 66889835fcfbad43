#include "common/rules/plan_derive.h"

#include <stdlib.h>

#include "common/rules/creation.h"
#include "common/rules/plan_text.h"

static uint32_t innate_extra(attribute_slot slot) {
    return plan_extras_find(EFFECT_INNATE, plan_attribute_id(slot));
}

bool plan_derive_same(const character_snapshot *a, const character_snapshot *b) {
    return memcmp(a->innate, b->innate, sizeof a->innate) == 0 &&
           memcmp(a->training, b->training, sizeof a->training) == 0 &&
           memcmp(a->ranks, b->ranks, sizeof a->ranks) == 0 &&
           memcmp(a->extras, b->extras, sizeof a->extras) == 0;
}

// The start.

static attribute_slot highest_attribute(const creation_draft *draft) {
    attribute_slot highest = STRENGTH;
    for (attribute_slot i = STRENGTH; i <= SELF; i++)
        if (draft->attributes[i] > draft->attributes[highest]) highest = i;
    return highest;
}

// An augmentation's points may since have been moved to another attribute.
static void remove_innate_points(creation_draft *draft, const character_snapshot *first) {
    for (attribute_slot i = STRENGTH; i <= SELF; i++)
        for (uint32_t use = 0; use < first->extras[innate_extra(i)]; use++) {
            bool has_them = draft->attributes[i] >= ATTRIBUTE_MIN + INNATE_POINTS;
            uint32_t *giver = &draft->attributes[has_them ? i : highest_attribute(draft)];
            *giver = (uint32_t)creation_clamp_attribute((int64_t)*giver - INNATE_POINTS);
        }
}

static void derive_attributes(const creation_rules *rules, creation_draft *draft,
                              const character_snapshot *first, build_notes *notes, arena *memory) {
    memcpy(draft->attributes, first->innate, sizeof draft->attributes);
    remove_innate_points(draft, first);
    for (attribute_slot i = STRENGTH; i <= SELF; i++)
        draft->attributes[i] = (uint32_t)creation_clamp_attribute(draft->attributes[i]);
    long long over = -draft_attribute_credits(rules, draft), unspent = draft_unspent_credits(rules, draft);
    if (over > 0)
        build_notes_add(notes, memory,
                        "The starting attributes were %lld over the limit, and were lowered in turn.", over);
    if (unspent > 0)
        build_notes_add(notes, memory,
                        "The starting attributes were %lld under the limit, and were raised in turn.",
                        unspent);
    draft->locks = 0;
    draft_trim_attributes(rules, draft);
    draft_spend_attributes(rules, draft);
    draft->next_giver = STRENGTH;
}

typedef struct {
    uint32_t id, ranks;
    skill_level training;
} wanted_skill;

typedef struct {
    wanted_skill items[SKILL_SLOTS];
    size_t count;
} wanted_skills;

static int compare_wanted(const void *left, const void *right) {
    const wanted_skill *a = left, *b = right;
    if (a->training != b->training) return a->training > b->training ? -1 : 1;
    if (a->ranks != b->ranks) return a->ranks > b->ranks ? -1 : 1;
    return (int)a->id - (int)b->id;
}

// Specialised ones first, since specialising later takes a quest; then those with the most ranks.
static wanted_skills skills_by_importance(const creation_rules *rules, const character_snapshot *snapshot) {
    wanted_skills wanted = {0};
    for (uint32_t id = 0; id < SKILL_SLOTS; id++) {
        if (snapshot->training[id] < SKILL_TRAINED || !creation_skill(rules, id)) continue;
        wanted.items[wanted.count] =
            (wanted_skill){id, snapshot->ranks[PLAN_FIRST_SKILL + id], snapshot->training[id]};
        wanted.count++;
    }
    qsort(wanted.items, wanted.count, sizeof *wanted.items, compare_wanted);
    return wanted;
}

void plan_derive_start(const creation_rules *rules, creation_draft *draft, const character_snapshot *first,
                       build_notes *notes, arena *memory) {
    derive_attributes(rules, draft, first, notes, memory);
    wanted_skills wanted = skills_by_importance(rules, first);
    draft_reset_skills(rules, draft);
    for (skill_level level = SKILL_SPECIALIZED; level >= SKILL_TRAINED; level--)
        for (const wanted_skill *skill = wanted.items; skill < wanted.items + wanted.count; skill++)
            if (skill->training >= level && draft->skills[skill->id] < level &&
                !first->trained_later[skill->id])
                draft_set_skill(rules, draft, skill->id, level, NULL);
    draft_fit_profession(rules, draft);
}

// The steps.

typedef struct {
    const creation_rules *rules;
    creation_draft *draft;
    plan_sheet sheet; // after every step added so far
    build_notes *notes;
    arena *memory; // for the notes
    arena scratch; // for the steps, until they are all there
    failure *why;
    bool full;
} deriver;

static void put_step(deriver *d, plan_step step) {
    if (!d->full) d->full = !plan_put(&d->draft->plan, step, &d->scratch, d->why);
}

// Only if it adds something.
static void add_step(deriver *d, plan_step step) {
    if (step.amount <= plan_sheet_amount(&d->sheet, step.kind, step.id)) return;
    put_step(d, step);
    plan_sheet_take(&d->sheet, &step, NULL);
}

static int64_t innate_missing(const deriver *d, const character_snapshot *goal, attribute_slot slot) {
    return (int64_t)goal->innate[slot] - d->sheet.stats[slot].start;
}

// The attribute whose augmentation stands for one of `slot`'s: itself, unless the points went to another.
static attribute_slot innate_receiver(const deriver *d, const character_snapshot *goal, attribute_slot slot) {
    attribute_slot receiver = slot;
    for (attribute_slot i = STRENGTH; i <= SELF && innate_missing(d, goal, slot) < INNATE_POINTS; i++)
        if (innate_missing(d, goal, i) >= INNATE_POINTS) receiver = i;
    return receiver;
}

static void add_innate(deriver *d, const character_snapshot *goal, const character_snapshot *previous,
                       uint32_t level) {
    for (attribute_slot i = STRENGTH; i <= SELF; i++)
        for (uint32_t use = previous->extras[innate_extra(i)]; use < goal->extras[innate_extra(i)]; use++) {
            uint32_t id = innate_extra(innate_receiver(d, goal, i));
            if (d->sheet.extras[id] < INNATE_USES)
                add_step(d, (plan_step){level, STEP_EXTRA, id, d->sheet.extras[id] + 1});
        }
}

static void add_extras(deriver *d, const character_snapshot *goal, uint32_t level, bool credits) {
    for (uint32_t id = 0; id < PLAN_EXTRA_COUNT; id++) {
        extra_effect effect = PLAN_EXTRAS[id].effect;
        if (effect != EFFECT_INNATE && (effect == EFFECT_CREDIT) == credits)
            add_step(d, (plan_step){level, STEP_EXTRA, id, goal->extras[id]});
    }
}

// Plans each missing skill for the first level that pays for it. Returns the last such level.
static uint32_t add_skills_when_affordable(deriver *d, const character_snapshot *goal) {
    wanted_skills wanted = skills_by_importance(d->rules, goal);
    const char *list = NULL;
    uint32_t last = 1;
    for (const wanted_skill *skill = wanted.items; skill < wanted.items + wanted.count; skill++)
        for (skill_level training = SKILL_TRAINED; training <= skill->training; training++) {
            if (plan_sheet_amount(&d->sheet, STEP_TRAINING, skill->id) >= training) continue;
            plan_step step = {goal->level, STEP_TRAINING, skill->id, training};
            int64_t xp_before = d->sheet.xp_spent;
            plan_sheet_take(&d->sheet, &step, NULL);
            uint32_t affordable = plan_level_with_credits(d->rules, &d->draft->plan, d->sheet.credits_spent);
            if (affordable && d->sheet.xp_spent == xp_before)
                step.level = affordable;
            else if (step.level < last)
                step.level = last;
            if (step.level > last) last = step.level;
            put_step(d, step);
            const char *name = plan_subject_name(d->rules, STEP_SKILL, skill->id);
            list = build_notes_append_name(
                list,
                arena_format(d->memory, "%s (%s at level %u)", name, skill_level_text(training), step.level),
                d->memory);
        }
    if (list) build_notes_add(d->notes, d->memory, "Left for later: %s.", list);
    return last;
}

static void add_skills(deriver *d, const character_snapshot *goal, uint32_t level) {
    for (uint32_t id = 0; id < SKILL_SLOTS; id++)
        if (goal->training[id] >= SKILL_TRAINED && creation_skill(d->rules, id))
            add_step(d, (plan_step){level, STEP_TRAINING, id, goal->training[id]});
}

static void add_ranks(deriver *d, const character_snapshot *goal, uint32_t level) {
    for (size_t i = 0; i < PLAN_STATS; i++) {
        const character_stat *stat = &d->sheet.stats[i];
        if (stat->kind != STAT_SKILL || stat->training >= SKILL_TRAINED)
            add_step(d, (plan_step){level, plan_ranks_kind(stat->kind), stat->id, goal->ranks[i]});
    }
}

static void note_what_is_taken_back(deriver *d, const character_snapshot *goal,
                                    const character_snapshot *previous) {
    const char *list = NULL;
    for (size_t i = 0; i < PLAN_STATS; i++) {
        const character_stat *stat = &d->sheet.stats[i];
        bool untrained = stat->kind == STAT_SKILL && goal->training[stat->id] < previous->training[stat->id];
        if (untrained || goal->ranks[i] < previous->ranks[i])
            list = build_notes_append_name(
                list, plan_subject_name(d->rules, plan_ranks_kind(stat->kind), stat->id), d->memory);
    }
    for (uint32_t id = 0; id < PLAN_EXTRA_COUNT; id++)
        if (goal->extras[id] < previous->extras[id])
            list = build_notes_append_name(list, PLAN_EXTRAS[id].name, d->memory);
    if (list)
        build_notes_add(d->notes, d->memory,
                        "Not carried over, as a plan takes nothing back: level %u lowers %s.", goal->level,
                        list);
}

static void note_moved_attributes(deriver *d, const character_snapshot *goal,
                                  const character_snapshot *previous) {
    for (attribute_slot i = STRENGTH; i <= SELF; i++)
        if (goal->innate[i] != previous->innate[i] && innate_missing(d, goal, i)) {
            build_notes_add(d->notes, d->memory,
                            "Not carried over: level %u has other starting attributes than the stage before.",
                            goal->level);
            return;
        }
}

// `previous` is NULL for the first snapshot. Returns the stage's level.
static uint32_t add_stage(deriver *d, const character_snapshot *goal, const character_snapshot *previous,
                          uint32_t earliest) {
    uint32_t level = goal->level > earliest ? goal->level : earliest;
    add_extras(d, goal, level, true);
    if (previous) {
        add_skills(d, goal, level);
    } else {
        uint32_t last = add_skills_when_affordable(d, goal);
        if (last > level) level = last;
    }
    add_innate(d, goal, previous ? previous : &(character_snapshot){0}, level);
    add_extras(d, goal, level, false);
    add_ranks(d, goal, level);
    if (level > goal->level)
        build_notes_add(d->notes, d->memory,
                        "Level %u has too few skill credits, so its ranks are planned for level %u.",
                        goal->level, level);
    if (previous) note_what_is_taken_back(d, goal, previous);
    if (previous) note_moved_attributes(d, goal, previous);
    return level;
}

bool plan_derive_steps(const creation_rules *rules, creation_draft *draft,
                       const character_snapshot *snapshots, size_t count, build_notes *notes, arena *memory,
                       failure *why) {
    draft->plan.steps.count = 0;
    deriver d = {rules, draft, plan_sheet_start(rules, draft), notes, memory, .why = why};
    uint32_t level = 1;
    for (size_t i = 0; i < count; i++)
        level = add_stage(&d, &snapshots[i], i ? &snapshots[i - 1] : NULL, level);
    plan_keep(&draft->plan, memory);
    arena_free(&d.scratch);
    return !d.full;
}
