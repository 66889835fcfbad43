// A planner's file as a draft. What it holds that a build cannot is noted, and never a mistake.
#include <stdlib.h>

#include "common/base/text.h"
#include "common/rules/plan_derive.h"
#include "common/rules/plan_text.h"
#include "common/rules/planner.h"
#include "common/rules/planner_names.h"

enum { STAGE_LIMIT = 300, LARGEST_NUMBER = 1000000 };

const json_t *planner_character(const json_t *json) {
    const json_t *shown = json_object_get(json, "character");
    if (shown) return shown;
    return json_object_get(json, "luminance_auras") || json_object_get(json, "timesEnlightened") ? json
                                                                                                 : NULL;
}

static bool is_absent(const json_t *value) { return !value || json_is_null(value); }

static void note_left_out(build_reader *r, const char *what, const char *key) {
    build_notes_add(r->notes, r->kept, "Not carried over: %s '%s'.", what, text_clipped(&r->memory, key, 48));
}

// An absent one is `least`. The planner's Infinite Mode goes past the game's limits.
static bool read_count(build_reader *r, const json_t *object, const char *key, uint32_t least, uint32_t most,
                       const char *subject, uint32_t *count) {
    const json_t *value = json_object_get(object, key);
    int32_t given = (int32_t)least + json_is_true(value);
    bool is_number = !is_absent(value) && !json_is_boolean(value);
    if (is_number && !field_integer(r, value, (int32_t)least, LARGEST_NUMBER, &given))
        return failed(&r->why, "%s: expected a whole number from %u to %u", key, least, most);
    *count = (uint32_t)given < most ? (uint32_t)given : most;
    if ((uint32_t)given > most)
        build_notes_add(r->notes, r->kept, "%s was %d, and is lowered to the game's limit of %u.", subject,
                        given, most);
    return true;
}

// NULL is an empty one.
static bool check_object(build_reader *r, const json_t *value) {
    return is_absent(value) || json_is_object(value) || failed(&r->why, "expected fields between { and }");
}

static bool read_training(build_reader *r, const json_t *entry, skill_level *training) {
    static const char *const words[] = {"unusable", "untrained", "trained", "specialized|specialised"};
    const json_t *value = json_object_get(entry, "training");
    uint32_t number = SKILL_UNTRAINED;
    if (!is_absent(value) &&
        !field_choice(r, value, build_names_of_words("training", words, COUNT_OF(words), &r->memory),
                      &number))
        return field_failed(r, "training");
    *training = number > SKILL_UNTRAINED ? number : SKILL_UNTRAINED;
    return true;
}

static bool read_stat(build_reader *r, const json_t *entry, const character_stat *stat,
                      character_snapshot *out) {
    step_kind kind = plan_ranks_kind(stat->kind);
    size_t index = plan_sheet_index(kind, stat->id);
    const char *name = plan_subject_name(r->rules, kind, stat->id);
    if (!check_object(r, entry)) return false;
    if (kind == STEP_ATTRIBUTE &&
        !read_count(r, entry, "creation", ATTRIBUTE_MIN, ATTRIBUTE_MAX,
                    arena_format(&r->memory, "The starting value of %s", name), &out->innate[index]))
        return false;
    if (kind == STEP_SKILL) {
        if (!read_training(r, entry, &out->training[stat->id])) return false;
        if (out->training[stat->id] < SKILL_TRAINED) return true;
    }
    if (*name)
        return read_count(r, entry, "invested", 0, plan_most(r->rules, kind, stat->id),
                          arena_format(&r->memory, "The rank of %s", name), &out->ranks[index]);
    out->training[stat->id] = SKILL_UNTRAINED;
    note_left_out(r, "the game data has no skill", planner_stat_key(index));
    return true;
}

static bool read_stats(build_reader *r, const json_t *json, character_snapshot *out) {
    plan_sheet blank = plan_sheet_start(r->rules, &r->draft);
    for (size_t i = 0; i < PLAN_STATS; i++) {
        const char *map = planner_stat_map(i), *key = planner_stat_key(i);
        if (!check_object(r, json_object_get(json, map))) return field_failed(r, map);
        if (key && !read_stat(r, json_object_get(json_object_get(json, map), key), &blank.stats[i], out))
            return failed(&r->why, "%s: %s: %s", map, key, r->why.text);
    }
    return true;
}

static bool read_extra(build_reader *r, const json_t *json, uint32_t id, uint32_t *uses) {
    const plan_extra *extra = &PLAN_EXTRAS[id];
    if (extra->group == EXTRA_ENLIGHTENMENT)
        return read_count(r, json, "timesEnlightened", 0, extra->most, extra->name, uses);
    const char *map_name = planner_extra_map(extra->group), *key = planner_extra_key(id, &r->memory);
    const json_t *map = json_object_get(json, map_name);
    if (!check_object(r, map)) return field_failed(r, map_name);
    if (extra->group == EXTRA_QUEST)
        return read_count(r, map, key, 0, extra->most, extra->name, uses) || field_failed(r, map_name);
    const json_t *entry = json_object_get(map, key);
    if (check_object(r, entry) && read_count(r, entry, "invested", 0, extra->most, extra->name, uses))
        return true;
    return failed(&r->why, "%s: %s: %s", map_name, key, r->why.text);
}

// Whether a member of one of the planner's maps is other than its default.
static bool is_chosen(const json_t *value) {
    const char *training = json_string_value(json_object_get(value, "training"));
    if (training) return strncmp(training, "un", 2) != 0;
    return json_is_true(value) || field_number(json_object_get(value, "invested")) > 0 ||
           field_number(json_object_get(value, "equipped")) > 0;
}

static bool is_known(build_reader *r, const char *map, const char *key) {
    for (size_t i = 0; i < PLAN_STATS; i++)
        if (planner_stat_key(i) && strcmp(planner_stat_key(i), key) == 0)
            return strcmp(planner_stat_map(i), map) == 0;
    for (uint32_t id = 0; id < PLAN_EXTRA_COUNT; id++) {
        const char *its_map = planner_extra_map(PLAN_EXTRAS[id].group);
        if (its_map && strcmp(its_map, map) == 0 && strcmp(planner_extra_key(id, &r->memory), key) == 0)
            return true;
    }
    return strcmp(key, "luminance1") == 0 || strcmp(key, "luminance2") == 0; // they repeat the Skill aura
}

static void note_unknown_members(build_reader *r, const json_t *json) {
    static const char *const maps[][2] = {{"skills", "the skill"},
                                          {"extraSkillCredits", "the skill credit"},
                                          {"augmentations", "the augmentation"},
                                          {"luminance_auras", "the aura"},
                                          {"items", "the item"},
                                          {"armor_sets", "the armor set"}};
    const char *key;
    json_t *value;
    for (size_t i = 0; i < COUNT_OF(maps); i++)
        json_object_foreach(json_object_get(json, maps[i][0]), key, value) {
            if (r->notes->count == BUILD_NOTE_LIMIT) return;
            if (is_chosen(value) && !is_known(r, maps[i][0], key)) note_left_out(r, maps[i][1], key);
        }
}

// `known` has each name between spaces.
static void note_unknown_fields(build_reader *r, const json_t *json, const char *known) {
    const char *key;
    json_t *value;
    json_object_foreach((json_t *)json, key, value) {
        if (r->notes->count == BUILD_NOTE_LIMIT) return;
        if (!strstr(known, arena_format(&r->memory, " %s ", key))) note_left_out(r, "the field", key);
    }
}

static bool read_snapshot(build_reader *r, const json_t *json, character_snapshot *out) {
    if (!json_is_object(json)) return failed(&r->why, "expected fields between { and }");
    if (!read_count(r, json, "level", 1, plan_top_level(r->rules), "The level", &out->level)) return false;
    if (!read_stats(r, json, out)) return false;
    for (uint32_t id = 0; id < PLAN_EXTRA_COUNT; id++)
        if (!read_extra(r, json, id, &out->extras[id])) return false;
    note_unknown_members(r, json);
    note_unknown_fields(r, json,
                        " name race gender level timesEnlightened extraSkillCredits attributes vitals skills "
                        "augmentations luminance_auras items armor_sets ");
    return true;
}

typedef struct {
    character_snapshot *items; // by level
    size_t count;
} snapshot_list;

// Of two at one level, the later stays.
static void insert_snapshot(build_reader *r, snapshot_list *list, const character_snapshot *snapshot) {
    size_t at = 0;
    while (at < list->count && list->items[at].level < snapshot->level) at++;
    if (at == list->count || list->items[at].level > snapshot->level) {
        memmove(&list->items[at + 1], &list->items[at], (list->count - at) * sizeof *snapshot);
        list->count++;
    } else if (!plan_derive_same(&list->items[at], snapshot)) {
        build_notes_add(r->notes, r->kept, "Not carried over: an earlier stage that is also at level %u.",
                        snapshot->level);
    }
    list->items[at] = *snapshot;
}

static bool read_snapshots(build_reader *r, const json_t *shown, const json_t *stages, snapshot_list *list) {
    size_t count = json_array_size(stages);
    if (!is_absent(stages) && !json_is_array(stages))
        return failed(&r->why, "stages: expected a list between [ and ]");
    if (count > STAGE_LIMIT) return failed(&r->why, "stages: there may be at most %d", STAGE_LIMIT);
    list->items = arena_take(&r->memory, count + 1, sizeof *list->items);
    for (size_t i = 0; i <= count; i++) {
        character_snapshot snapshot = {0};
        if (!read_snapshot(r, i < count ? json_array_get(stages, i) : shown, &snapshot))
            return field_failed(r, i < count ? arena_format(&r->memory, "stage %zu", i + 1) : "character");
        insert_snapshot(r, list, &snapshot);
    }
    return true;
}

static bool read_heritage(build_reader *r, const json_t *value, uint32_t *id) {
    EACH (const dat_heritage, heritage, r->rules->chargen->heritages) {
        *id = heritage->id;
        if (planner_race(*id) && json_is_string(value) &&
            strcmp(planner_race(*id), json_string_value(value)) == 0)
            return true;
    }
    if (!field_choice(r, value, build_names_of_heritages(r->rules, &r->memory), id)) return false;
    return !creation_is_olthoi(*id) || failed(&r->why, "an Olthoi's attributes and skills cannot be chosen");
}

// The planner's own list of genders has "Fale".
static bool read_body(build_reader *r, const json_t *shown) {
    const json_t *race = json_object_get(shown, "race"), *gender = json_object_get(shown, "gender");
    uint32_t id = 0;
    if (!is_absent(race) && !read_heritage(r, race, &id)) return field_failed(r, "race");
    r->draft = draft_roll(r->rules, id, &r->random);
    if (is_absent(gender)) return true;
    id = GENDER_MALE;
    bool misspelt = json_is_string(gender) && strcmp(json_string_value(gender), "Fale") == 0;
    build_names genders = build_names_of_genders(draft_heritage(r->rules, &r->draft), &r->memory);
    if (!misspelt && !field_choice(r, gender, genders, &id)) return field_failed(r, "gender");
    return draft_set_gender(r->rules, &r->draft, id, &r->why) || field_failed(r, "gender");
}

static uint32_t without_accent(uint32_t c) {
    enum { FIRST = 0xC0 };
    static const char LATIN_1[] = "AAAAAAACEEEEIIIIDNOOOOO*OUUUUYTsaaaaaaaceeeeiiiidnooooo/ouuuuyty";
    return c >= FIRST && c < FIRST + strlen(LATIN_1) ? (uint32_t)LATIN_1[c - FIRST] : c;
}

// The planner takes any text for a name.
static void read_name(build_reader *r, const json_t *value) {
    const char *given = json_is_string(value) ? json_string_value(value) : "";
    char allowed[NAME_LIMIT + 1] = "";
    size_t length = 0;
    for (const char *at = given; *at && length < NAME_LIMIT;) {
        uint32_t c = without_accent(build_names_plain_character(text_next(&at)));
        if (!name_allows(c)) continue;
        allowed[length] = (char)c;
        length++;
    }
    character_name name = name_finish(allowed);
    draft_set_name(&r->draft, name.text, NULL);
    if (text_compare_folded(given, name.text) != 0)
        build_notes_add(r->notes, r->kept, "The game does not allow the name '%s', which became '%s'.",
                        text_clipped(&r->memory, given, 48), name.text);
}

// The planner sets `key` for each stat, and a plan once for all: the commonest among those that matter.
static uint32_t read_strength(build_reader *r, const json_t *shown, const char *key, uint32_t most) {
    uint32_t votes[PLAN_BUFFS_MAX + 1] = {0}, voters = 0, commonest = 0;
    bool on_vitals = false;
    for (size_t i = 0; i < PLAN_STATS; i++) {
        if (!planner_stat_key(i)) continue;
        const json_t *entry =
            json_object_get(json_object_get(shown, planner_stat_map(i)), planner_stat_key(i));
        double given = field_number(json_object_get(entry, key));
        bool is_vital = i >= ATTRIBUTE_COUNT && i < PLAN_FIRST_SKILL;
        on_vitals |= is_vital && given > 0;
        if (is_vital || (i >= PLAN_FIRST_SKILL && !is_chosen(entry))) continue;
        uint32_t strength = given > 0 ? (uint32_t)fmin(given, most) : 0;
        votes[strength]++;
        voters++;
        if (votes[strength] > votes[commonest]) commonest = strength;
    }
    if (votes[commonest] < voters || on_vitals)
        build_notes_add(r->notes, r->kept,
                        "Not carried over: each stat's own %s. All have the commonest, which is %s.", key,
                        most == PLAN_BUFFS_MAX ? plan_text_buffs(commonest) : PLAN_CANTRIP_NAMES[commonest]);
    return commonest;
}

bool planner_read(build_reader *r, const json_t *json) {
    const json_t *shown = planner_character(json);
    snapshot_list snapshots = {0};
    if (!plan_require_tables(r->rules, &r->why)) return false;
    if (!read_body(r, shown)) return field_failed(r, "character");
    if (!read_snapshots(r, shown, json_object_get(json, "stages"), &snapshots)) return false;
    if (shown != json) note_unknown_fields(r, json, " character stages ");
    read_name(r, json_object_get(shown, "name"));
    r->draft.plan.buffs = read_strength(r, shown, "buff", PLAN_BUFFS_MAX);
    r->draft.plan.cantrips = read_strength(r, shown, "cantrip", PLAN_CANTRIPS_MAX);
    plan_derive_start(r->rules, &r->draft, snapshots.items, r->notes, r->kept);
    if (!plan_derive_steps(r->rules, &r->draft, snapshots.items, snapshots.count, r->notes, r->kept, &r->why))
        return false;
    build_notes_add(
        r->notes, r->kept,
        "The planner has no appearance or town: the looks are random, and the town is the heritage's.");
    return draft_check(r->rules, &r->draft, &r->why);
}
