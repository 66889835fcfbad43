#include "scripts/practice_server/creation_check.h"

#include <fnmatch.h>
#include <stdlib.h>

#include "scripts/practice_server/village.h"

enum { GEAR_KNIGHT = 6, OLTHOI = 12, OLTHOI_ACID = 13 };
enum { LEAST_ATTRIBUTE = 10, MOST_ATTRIBUTE = 100, NO_HEADGEAR = -1 };

static bool is_taboo(const dat_taboo_table *taboo, const char *name) {
    char *words = memory_copy_text(name), *rest = words;
    bool found = false;
    while (taboo && rest) {
        const char *word = strsep(&rest, " ");
        EACH (const char *const, pattern, taboo->patterns)
            if (fnmatch(*pattern, word, FNM_CASEFOLD) == 0) found = true;
    }
    free(words);
    return found;
}

#define HAS_INDEX(list, index) ((index) >= 0 && (size_t)(index) < (list).count)

static bool face_exists(const dat_gender *g, const appearance *a) {
    return HAS_INDEX(g->hair_styles, a->hair_style) && HAS_INDEX(g->eye_strips, a->eyes) &&
           HAS_INDEX(g->nose_strips, a->nose) && HAS_INDEX(g->mouth_strips, a->mouth) &&
           HAS_INDEX(g->hair_colors, a->hair_color) && HAS_INDEX(g->eye_colors, a->eye_color);
}

static bool clothes_exist(const dat_gender *g, const appearance *a) {
    return (a->headgear.style == NO_HEADGEAR || HAS_INDEX(g->headgear, a->headgear.style)) &&
           HAS_INDEX(g->shirts, a->shirt.style) && HAS_INDEX(g->trousers, a->trousers.style) &&
           HAS_INDEX(g->footwear, a->footwear.style);
}

static bool attributes_are_valid(const dat_heritage *heritage, const create_sent_event *request) {
    uint32_t sum = 0;
    for (size_t i = 0; i < COUNT_OF(request->attributes); i++) {
        if (request->attributes[i] < LEAST_ATTRIBUTE || request->attributes[i] > MOST_ATTRIBUTE) return false;
        sum += request->attributes[i];
    }
    return sum <= heritage->attribute_credits;
}

// ACE adds the ten old weapon skills to the table, at no cost.
static bool is_retired_skill(uint32_t id) { return (id >= 1 && id <= 5) || (id >= 9 && id <= 13); }

int64_t creation_skill_cost(const dat_heritage *heritage, const dat_skill *skill, uint32_t level) {
    if (level != SKILL_TRAINED && level != SKILL_SPECIALIZED) return 0;
    EACH (const dat_skill_cost, own, heritage->skills)
        if (own->skill == skill->id) // ACE takes the second figure for the cost of the upgrade alone
            return (int64_t)own->trained_cost + (level == SKILL_SPECIALIZED ? own->specialized_cost : 0);
    return level == SKILL_SPECIALIZED ? skill->specialized_cost : skill->trained_cost;
}

static bool skills_are_valid(const creation_tables *tables, const dat_heritage *heritage,
                             const create_sent_event *request) {
    int64_t credits = heritage->skill_credits;
    for (uint32_t id = 0; id < COUNT_OF(request->skills); id++) {
        const dat_skill *skill = dat_skill_find(tables->skills, id);
        if (request->skills[id] == SKILL_INACTIVE || (!skill && is_retired_skill(id))) continue;
        if (!skill) return false;
        credits -= creation_skill_cost(heritage, skill, request->skills[id]);
        if (credits < 0) return false;
    }
    return true;
}

static creation_result check_profession(const creation_tables *tables, const dat_heritage *heritage,
                                        const create_sent_event *request) {
    if (!HAS_INDEX(heritage->templates, request->profession)) return CREATION_NO_ANSWER;
    if (!attributes_are_valid(heritage, request)) return CREATE_RESPONSE_CORRUPT;
    if (request->miscounted) return CREATION_WRONG_CLIENT;
    return skills_are_valid(tables, heritage, request) ? CREATE_RESPONSE_OK : CREATE_RESPONSE_CORRUPT;
}

creation_result creation_check(const creation_tables *tables, const create_sent_event *request) {
    const appearance *looks = &request->appearance;
    bool olthoi = looks->heritage == OLTHOI || looks->heritage == OLTHOI_ACID;
    if (is_taboo(tables->taboo, request->name) || village_has_npc_named(request->name))
        return CREATE_RESPONSE_NAME_BANNED;
    if (olthoi && tables->no_olthoi) return CREATE_RESPONSE_PENDING;

    const dat_heritage *heritage = dat_heritage_find(tables->chargen, looks->heritage);
    const dat_gender *gender = dat_gender_find(heritage, looks->gender);
    if (!gender || !face_exists(gender, looks)) return CREATION_NO_ANSWER;
    if (!olthoi) {
        if (looks->heritage != GEAR_KNIGHT && !clothes_exist(gender, looks)) return CREATION_NO_ANSWER;
        creation_result result = check_profession(tables, heritage, request);
        if (result != CREATE_RESPONSE_OK) return result;
    }
    return request->start_area < tables->chargen->start_areas.count ? CREATE_RESPONSE_OK : CREATION_NO_ANSWER;
}
