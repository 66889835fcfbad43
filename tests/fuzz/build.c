// The readers of builds and of the planner's files. Whatever they accept must be valid, and must read back
// the same once written.
#include "common/rules/build.h"

#include <stdlib.h>

#include "common/dat/set.h"
#include "common/rules/plan_review.h"
#include "common/rules/planner.h"
#include "fuzz.h"
#include "tests/support/support.h"

static const creation_rules *game_rules(void) {
    static creation_rules rules;
    if (rules.data) return &rules;
    dat_set *data = dat_set_open(path_of_sample_data().text, NULL);
    if (!data || !creation_rules_load(&rules, data, NULL)) abort();
    return &rules;
}

void fuzz_seeds(void) {
    fuzz_add_seed_text(
        "{\"name\": \"Ann\", \"attributes\": {\"str\": \"20\"}, \"skills\": {\"Run\": \"specialised\"}}");
    fuzz_add_seed_text(
        "{\"template\": 3, \"appearance\": {\"skin\": 0.5, \"nose\": 1, \"shirt\": {\"colour\": 9}}}");
    fuzz_add_seed_text(
        "{\"plan\": {\"buffs\": 7, \"cantrips\": \"epic\", \"stages\": [{\"level\": 20, \"train\": "
        "[\"Healing\", 23], "
        "\"specialize\": \"Salvaging\", \"ranks\": {\"str\": 9, \"Run\": 200}, \"quests\": [\"Oswald\"], "
        "\"augmentations\": {\"Enduring Calm\": 2}, \"auras\": {\"Skill\": 2}, \"enlightenment\": 1}]}}");
    fuzz_add_seed_text(
        "{\"character\": {\"name\": \"A 1\", \"race\": \"Sho\", \"gender\": \"Fale\", \"level\": 90, "
        "\"attributes\": {\"focus\": {\"creation\": 100, \"invested\": 9, \"buff\": 8}}, \"skills\": "
        "{\"war_magic\": "
        "{\"training\": \"specialized\", \"invested\": 70}, \"void_magic\": {\"training\": "
        "\"specialized\"}}, "
        "\"augmentations\": {\"enduring_calm\": {\"invested\": 3}}, \"items\": {\"a\": true}}, "
        "\"stages\": [{\"level\": 10, \"extraSkillCredits\": {\"oswald\": true}, \"vitals\": {\"mana\": "
        "{\"invested\": 5}}}]}");
    for (uint32_t heritage = 1; heritage <= HERITAGE_OLTHOI_ACID; heritage += 6) {
        creation_draft draft = draft_roll(game_rules(), heritage, &(rng){heritage});
        char *text = build_write(game_rules(), &draft);
        fuzz_add_seed_text(text);
        free(text);
    }
}

static bool read_text(span text, creation_draft *draft, arena *memory) {
    loaded_build build;
    if (!build_read(game_rules(), text, &build, memory, NULL)) return false;
    *draft = build.draft;
    return true;
}

static span span_of_text(const char *text) { return (span){(const uint8_t *)text, strlen(text)}; }

static void check_draft(creation_draft draft, arena *memory) {
    const creation_rules *rules = game_rules();
    plan_value values[PLAN_STATS];
    plan_sheet sheet = plan_sheet_at(rules, &draft, plan_top_level(rules));
    plan_sheet_values(&sheet, &draft.plan, values);
    plan_review_of(rules, &draft, memory);

    char *exported = planner_write(rules, &draft, &(build_notes){0}, memory);
    bool is_olthoi = creation_is_olthoi(draft.appearance.heritage);
    if (!is_olthoi && !read_text(span_of_text(exported), &(creation_draft){0}, memory)) abort();
    free(exported);

    char *text = build_write(rules, &draft);
    if (!read_text(span_of_text(text), &draft, memory)) abort();
    char *again = build_write(rules, &draft);
    if (strcmp(text, again) != 0) abort();
    free(text);
    free(again);
}

void fuzz_one(span input) {
    arena memory = {0};
    creation_draft draft;
    if (read_text(input, &draft, &memory)) check_draft(draft, &memory);
    arena_free(&memory);
}
