#include "common/rules/build_plan.h"

#include "common/rules/plan_text.h"

// The fields of a stage. Those from QUESTS on are the groups of extras, in their order.
enum { LEVEL, TRAIN, SPECIALIZE, RANKS, QUESTS, AUGMENTATIONS, AURAS, ENLIGHTENMENT, STAGE_FIELDS };

static const char *const STAGE_WORDS[STAGE_FIELDS] = {
    "level",  "train|trained", "specialize|specialise", "ranks",
    "quests", "augmentations", "auras|luminance",       "enlightenment"};

static const char *field_name(size_t member, arena *memory) {
    return arena_text(memory, STAGE_WORDS[member], strcspn(STAGE_WORDS[member], "|"));
}

// Reading.

typedef struct {
    build_reader *r;
    build_names skills, stats;
    uint32_t level;
} stage_reader;

static bool add_step(stage_reader *s, step_kind kind, uint32_t id, uint32_t amount) {
    build_reader *r = s->r;
    plan_step step = {s->level, kind, id, amount};
    const plan_step *earlier = plan_find(&r->draft.plan, &step);
    if (earlier && kind != STEP_TRAINING)
        return failed(&r->why, "%s is given twice at this level", plan_subject_name(r->rules, kind, id));
    if (!amount || (earlier && earlier->amount >= amount)) return true;
    return plan_put(&r->draft.plan, step, &r->memory, &r->why);
}

// One name, or a list of them.
static bool read_names(stage_reader *s, const json_t *value, build_names names, step_kind kind,
                       uint32_t amount) {
    size_t count = json_is_array(value) ? json_array_size(value) : 1;
    for (size_t i = 0; i < count; i++) {
        uint32_t id;
        if (!field_choice(s->r, json_is_array(value) ? json_array_get(value, i) : value, names, &id))
            return false;
        if (!add_step(s, kind, id, amount)) return false;
    }
    return true;
}

static bool read_amount(stage_reader *s, const json_t *value, step_kind kind, uint32_t id) {
    int32_t amount = json_is_true(value);
    bool is_switch = json_is_null(value) || (kind == STEP_EXTRA && json_is_boolean(value));
    if (!is_switch && !field_integer(s->r, value, 0, (int32_t)plan_most(s->r->rules, kind, id), &amount))
        return false;
    return add_step(s, kind, id, (uint32_t)amount);
}

static bool read_ranks(stage_reader *s, const json_t *object) {
    if (!json_is_object(object))
        return failed(&s->r->why, "expected names and totals, as in {\"focus\": 20}");
    const char *key;
    json_t *value;
    json_object_foreach((json_t *)object, key, value) {
        uint32_t number;
        if (!build_names_find(s->stats, key, &number, &s->r->why)) return false;
        if (!read_amount(s, value, number >> 16, number & UINT16_MAX)) return field_failed(s->r, key);
    }
    return true;
}

// {"World": 3}, or names alone for one use of each.
static bool read_extras(stage_reader *s, const json_t *given, extra_group group) {
    build_names names = build_names_of_extras(group, &s->r->memory);
    if (group == EXTRA_ENLIGHTENMENT) return read_amount(s, given, STEP_EXTRA, names.items[0].number);
    if (!json_is_object(given)) return read_names(s, given, names, STEP_EXTRA, 1);
    const char *key;
    json_t *value;
    json_object_foreach((json_t *)given, key, value) {
        uint32_t id;
        if (!build_names_find(names, key, &id, &s->r->why)) return false;
        if (!read_amount(s, value, STEP_EXTRA, id)) return field_failed(s->r, key);
    }
    return true;
}

static bool read_stage_field(stage_reader *s, size_t member, const json_t *value) {
    if (member == TRAIN) return read_names(s, value, s->skills, STEP_TRAINING, SKILL_TRAINED);
    if (member == SPECIALIZE) return read_names(s, value, s->skills, STEP_TRAINING, SKILL_SPECIALIZED);
    if (member == RANKS) return read_ranks(s, value);
    return read_extras(s, value, member - QUESTS);
}

static bool read_stage(stage_reader *s, const json_t *stage, size_t position) {
    build_reader *r = s->r;
    const json_t *fields[STAGE_FIELDS] = {0};
    int32_t level;
    if (!field_members(r, stage, STAGE_WORDS, STAGE_FIELDS, fields))
        return field_failed(r, arena_format(&r->memory, "stage %zu", position));
    if (!field_integer(r, fields[LEVEL], 1, (int32_t)plan_top_level(r->rules), &level))
        return field_failed(r, arena_format(&r->memory, "stage %zu: level", position));
    s->level = (uint32_t)level;
    for (size_t member = TRAIN; member < STAGE_FIELDS; member++)
        if (fields[member] && !read_stage_field(s, member, fields[member]))
            return field_failed(
                r, arena_format(&r->memory, "level %d: %s", level, field_name(member, &r->memory)));
    return true;
}

static bool read_stages(build_reader *r, const json_t *stages) {
    if (!json_is_array(stages))
        return failed(&r->why, "expected stages, as in [{\"level\": 10, \"train\": [...]}]");
    if (json_array_size(stages) > PLAN_STEP_LIMIT)
        return failed(&r->why, "a plan holds at most %d stages", PLAN_STEP_LIMIT);
    if (json_array_size(stages) && !plan_require_tables(r->rules, &r->why)) return false;
    stage_reader s = {r, build_names_of_skills(r->rules, &r->memory),
                      build_names_of_stats(r->rules, &r->memory)};
    for (size_t i = 0; i < json_array_size(stages); i++)
        if (!read_stage(&s, json_array_get(stages, i), i + 1)) return false;
    plan_keep(&r->draft.plan, r->kept);
    return true;
}

bool build_plan_read(build_reader *r, const json_t *value) {
    enum { BUFFS, CANTRIPS, STAGES, FIELDS };
    static const char *const words[FIELDS] = {"buffs", "cantrips", "stages"};
    const json_t *fields[FIELDS] = {0};
    build_plan *plan = &r->draft.plan;
    if (json_is_array(value)) return read_stages(r, value);
    if (!field_members(r, value, words, FIELDS, fields)) return false;
    if (fields[BUFFS] && !field_choice(r, fields[BUFFS], build_names_of_buffs(&r->memory), &plan->buffs))
        return field_failed(r, "buffs");
    if (fields[CANTRIPS] &&
        !field_choice(r, fields[CANTRIPS], build_names_of_cantrips(&r->memory), &plan->cantrips))
        return field_failed(r, "cantrips");
    return !fields[STAGES] || read_stages(r, fields[STAGES]);
}

// Writing.

static size_t field_of(const plan_step *step) {
    if (step->kind == STEP_TRAINING) return step->amount == SKILL_TRAINED ? TRAIN : SPECIALIZE;
    return step->kind == STEP_EXTRA ? QUESTS + PLAN_EXTRAS[step->id].group : RANKS;
}

static const char *label_of(const plan_step *step, build_names stats) {
    if (step->kind == STEP_EXTRA) return PLAN_EXTRAS[step->id].name;
    step_kind kind = step->kind == STEP_TRAINING ? STEP_SKILL : step->kind;
    return build_names_label(stats, (uint32_t)kind << 16 | step->id);
}

// Writes nothing if the stage has no step for the field.
static void write_stage_field(json_writer *w, const build_plan *stage, size_t member, build_names stats,
                              arena *memory) {
    const char *name = field_name(member, memory);
    bool is_list = member == TRAIN || member == SPECIALIZE || member == QUESTS;
    bool opened = false;
    EACH (const plan_step, step, stage->steps) {
        if (field_of(step) != member) continue;
        if (member == ENLIGHTENMENT) {
            json_write_integer(w, name, step->amount);
            return;
        }
        if (!opened && is_list) json_write_array(w, name);
        if (!opened && !is_list) json_write_object(w, name);
        opened = true;
        if (is_list)
            json_write_text(w, NULL, label_of(step, stats));
        else
            json_write_integer(w, label_of(step, stats), step->amount);
    }
    if (opened && is_list) json_write_array_end(w);
    if (opened && !is_list) json_write_object_end(w);
}

void build_plan_write(json_writer *w, const creation_rules *rules, const build_plan *plan, arena *memory) {
    build_names stats = build_names_of_stats(rules, memory);
    json_write_object(w, "plan");
    if (plan->buffs) json_write_integer(w, "buffs", plan->buffs);
    if (plan->cantrips) json_write_text(w, "cantrips", PLAN_CANTRIP_NAMES[plan->cantrips]);
    json_write_array(w, "stages");
    for (size_t at = 0; at < plan->steps.count;) {
        build_plan stage = {.steps.items = &plan->steps.items[at]};
        uint32_t level = stage.steps.items->level;
        for (; at < plan->steps.count && plan->steps.items[at].level == level; at++) stage.steps.count++;
        json_write_object(w, NULL);
        json_write_integer(w, "level", level);
        for (size_t member = TRAIN; member < STAGE_FIELDS; member++)
            write_stage_field(w, &stage, member, stats, memory);
        json_write_object_end(w);
    }
    json_write_array_end(w);
    json_write_object_end(w);
}
