// A draft as a planner's file. The planner loads it unchecked, so every key that it knows has to be there.
#include "common/rules/character_values.h"
#include "common/rules/plan_sheet.h"
#include "common/rules/planner.h"
#include "common/rules/planner_names.h"
#include "proto/bus/json_writer.h"

typedef struct {
    json_writer json;
    const creation_rules *rules;
    const creation_draft *draft;
    build_notes *notes;
    arena *memory;
} planner_writer;

static void write_stat(planner_writer *w, const char *key, const character_stat *stat) {
    const build_plan *plan = &w->draft->plan;
    json_write_object(&w->json, key);
    if (stat->kind == STAT_ATTRIBUTE) json_write_integer(&w->json, "creation", stat->start);
    if (stat->kind == STAT_SKILL)
        json_write_text(&w->json, "training",
                        character_can_use(w->rules->skills, stat) ? skill_level_text(stat->training)
                                                                  : "unusable");
    json_write_integer(&w->json, "invested", stat->ranks);
    json_write_integer(&w->json, "buff", stat->kind == STAT_VITAL ? 0 : plan->buffs);
    json_write_integer(&w->json, "cantrip", stat->kind == STAT_VITAL ? 0 : plan->cantrips);
    json_write_object_end(&w->json);
}

static void write_stats(planner_writer *w, const plan_sheet *sheet, size_t first, size_t end) {
    json_write_object(&w->json, planner_stat_map(first));
    for (size_t i = first; i < end; i++) {
        const character_stat *stat = &sheet->stats[i];
        if (planner_stat_key(i))
            write_stat(w, planner_stat_key(i), stat);
        else if (stat->training >= SKILL_TRAINED)
            build_notes_add(w->notes, w->memory, "The planner has no skill like %s.",
                            plan_subject_name(w->rules, STEP_SKILL, stat->id));
    }
    json_write_object_end(&w->json);
}

static void write_count(planner_writer *w, const char *key, const char *name, uint32_t count) {
    json_write_object(&w->json, key);
    json_write_integer(&w->json, name, count);
    json_write_object_end(&w->json);
}

// The planner repeats the two uses of the Skill aura among the quests' credits.
static void write_credits(planner_writer *w, const plan_sheet *sheet) {
    json_write_object(&w->json, planner_extra_map(EXTRA_QUEST));
    for (uint32_t id = 0; id < PLAN_EXTRA_COUNT; id++) {
        if (PLAN_EXTRAS[id].effect != EFFECT_CREDIT) continue;
        if (PLAN_EXTRAS[id].group == EXTRA_QUEST) {
            json_write_bool(&w->json, planner_extra_key(id, w->memory), sheet->extras[id]);
        } else {
            json_write_bool(&w->json, "luminance1", sheet->extras[id] >= 1);
            json_write_bool(&w->json, "luminance2", sheet->extras[id] >= 2);
        }
    }
    json_write_object_end(&w->json);
}

static void write_extras(planner_writer *w, const plan_sheet *sheet, extra_group group) {
    json_write_object(&w->json, planner_extra_map(group));
    for (uint32_t id = 0; id < PLAN_EXTRA_COUNT; id++)
        if (PLAN_EXTRAS[id].group == group)
            write_count(w, planner_extra_key(id, w->memory), "invested", sheet->extras[id]);
    json_write_object_end(&w->json);
}

static void write_no_equipment(planner_writer *w) {
    json_write_object(&w->json, "items");
    for (const char *const *item = PLANNER_ITEMS; *item; item++) json_write_bool(&w->json, *item, false);
    json_write_object_end(&w->json);
    json_write_object(&w->json, "armor_sets");
    for (const char *const *set = PLANNER_ARMOR_SETS; *set; set++) write_count(w, *set, "equipped", 0);
    json_write_object_end(&w->json);
}

static void write_character(planner_writer *w, const char *key, uint32_t level) {
    plan_sheet sheet = plan_sheet_at(w->rules, w->draft, level);
    const char *race = planner_race(sheet.heritage->id);
    if (!race) build_notes_add(w->notes, w->memory, "The planner has no race like %s.", sheet.heritage->name);
    json_write_object(&w->json, key);
    json_write_text(&w->json, "name", name_finish(w->draft->name).text);
    json_write_text(&w->json, "race", race ? race : sheet.heritage->name);
    json_write_text(&w->json, "gender", w->draft->appearance.gender == GENDER_MALE ? "Male" : "Female");
    json_write_integer(&w->json, "level", level);
    json_write_integer(&w->json, "timesEnlightened", plan_extras_augmentations(sheet.extras).enlightenment);
    write_credits(w, &sheet);
    write_stats(w, &sheet, 0, ATTRIBUTE_COUNT);
    write_stats(w, &sheet, ATTRIBUTE_COUNT, PLAN_FIRST_SKILL);
    write_stats(w, &sheet, PLAN_FIRST_SKILL, PLAN_STATS);
    write_extras(w, &sheet, EXTRA_AUGMENTATION);
    write_extras(w, &sheet, EXTRA_AURA);
    write_no_equipment(w);
    json_write_object_end(&w->json);
}

// The start is the first stage, so that reading the file back gives the same one.
static void write_stages(planner_writer *w) {
    uint32_t written = 1;
    json_write_array(&w->json, "stages");
    if (plan_last_level(&w->draft->plan) > written) write_character(w, NULL, written);
    EACH (const plan_step, step, w->draft->plan.steps) {
        if (step->level > written) write_character(w, NULL, step->level);
        written = step->level;
    }
    json_write_array_end(&w->json);
}

char *planner_write(const creation_rules *rules, const creation_draft *draft, build_notes *notes,
                    arena *memory) {
    buffer text = {0};
    planner_writer w = {json_writer_open(&text, JSON_STYLE_PRETTY | JSON_STYLE_ASCII), rules, draft, notes,
                        memory};
    json_write_object(&w.json, NULL);
    write_character(&w, "character", plan_last_level(&draft->plan));
    write_stages(&w);
    json_write_object_end(&w.json);
    json_writer_close(&w.json);
    build_notes_add(notes, memory, "The planner's file keeps no appearance or town.");
    buffer_add_u8(&text, 0);
    return (char *)text.data;
}
