#include "scripts/practice_server/verdict.h"

#include <fnmatch.h>
#include <stdlib.h>

#include "scripts/practice_server/village.h"

enum { GEAR_KNIGHT = 6, OLTHOI = 12, OLTHOI_ACID = 13 };
enum { LEAST_ATTRIBUTE = 10, MOST_ATTRIBUTE = 100, NO_HEADGEAR = -1 };

static bool is_taboo(const dat_taboo_table *taboo, const char *name) {
    char *words = memory_copy_text(name), *rest = words;
    bool found = false;
    for (const char *word; taboo && (word = strsep(&rest, " "));)
        EACH (const char *const, pattern, taboo->patterns)
            found |= fnmatch(*pattern, word, FNM_CASEFOLD) == 0;
    free(words);
    return found;
}

#define HOLDS(list, index) ((index) >= 0 && (size_t)(index) < (list).count)

static bool face_exists(const dat_gender *g, const appearance *a) {
    return HOLDS(g->hair_styles, a->hair_style) && HOLDS(g->eye_strips, a->eyes) &&
           HOLDS(g->nose_strips, a->nose) && HOLDS(g->mouth_strips, a->mouth) &&
           HOLDS(g->hair_colors, a->hair_color) && HOLDS(g->eye_colors, a->eye_color);
}

static bool clothes_exist(const dat_gender *g, const appearance *a) {
    return (a->headgear.style == NO_HEADGEAR || HOLDS(g->headgear, a->headgear.style)) &&
           HOLDS(g->shirts, a->shirt.style) && HOLDS(g->trousers, a->trousers.style) &&
           HOLDS(g->footwear, a->footwear.style);
}

static bool attributes_are_fair(const dat_heritage *heritage, const create_sent_event *request) {
    uint32_t sum = 0;
    for (size_t i = 0; i < COUNT_OF(request->attributes); i++) {
        if (request->attributes[i] < LEAST_ATTRIBUTE || request->attributes[i] > MOST_ATTRIBUTE) return false;
        sum += request->attributes[i];
    }
    return sum <= heritage->attribute_credits;
}

// ACE adds the ten old weapon skills to the table, at no cost.
static bool is_retired_skill(uint32_t id) { return (id >= 1 && id <= 5) || (id >= 9 && id <= 13); }

static int64_t creation_skill_cost(const dat_heritage *heritage, const dat_skill *skill, uint32_t level) {
    if (level != SKILL_TRAINED && level != SKILL_SPECIALIZED) return 0;
    EACH (const dat_skill_cost, own, heritage->skills)
        if (own->skill == skill->id) // ACE takes the second figure for the cost of the upgrade alone
            return (int64_t)own->trained_cost + (level == SKILL_SPECIALIZED ? own->specialized_cost : 0);
    return level == SKILL_SPECIALIZED ? skill->specialized_cost : skill->trained_cost;
}

static bool skills_are_fair(const creation_law *law, const dat_heritage *heritage,
                            const create_sent_event *request) {
    int64_t credits = heritage->skill_credits;
    for (uint32_t id = 0; id < COUNT_OF(request->skills); id++) {
        const dat_skill *skill = dat_skill_find(law->skills, id);
        if (request->skills[id] == SKILL_INACTIVE || (!skill && is_retired_skill(id))) continue;
        if (!skill || (credits -= creation_skill_cost(heritage, skill, request->skills[id])) < 0)
            return false;
    }
    return true;
}

static create_verdict judge_profession(const creation_law *law, const dat_heritage *heritage,
                                       const create_sent_event *request) {
    if (!HOLDS(heritage->templates, request->profession)) return VERDICT_SILENCE;
    if (!attributes_are_fair(heritage, request)) return VERDICT_CORRUPT;
    if (request->miscounted) return VERDICT_WRONG_CLIENT;
    return skills_are_fair(law, heritage, request) ? VERDICT_OK : VERDICT_CORRUPT;
}

create_verdict judge_creation(const creation_law *law, const create_sent_event *request) {
    const appearance *looks = &request->appearance;
    bool olthoi = looks->heritage == OLTHOI || looks->heritage == OLTHOI_ACID;
    if (is_taboo(law->taboo, request->name) || is_villager_name(request->name)) return VERDICT_NAME_BANNED;
    if (olthoi && law->no_olthoi) return VERDICT_PENDING;

    const dat_heritage *heritage = dat_heritage_find(law->chargen, looks->heritage);
    const dat_gender *gender = dat_gender_find(heritage, looks->gender);
    if (!gender || !face_exists(gender, looks)) return VERDICT_SILENCE;
    if (!olthoi) {
        if (looks->heritage != GEAR_KNIGHT && !clothes_exist(gender, looks)) return VERDICT_SILENCE;
        create_verdict verdict = judge_profession(law, heritage, request);
        if (verdict != VERDICT_OK) return verdict;
    }
    return request->start_area < law->chargen->start_areas.count ? VERDICT_OK : VERDICT_SILENCE;
}
