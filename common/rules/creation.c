// Heritage, gender, profession, town and name, and the Random button.
#include "common/rules/creation.h"

#include "common/base/text.h"

enum { LAST_ROLLED_HERITAGE = 4 };
static const double FIT_THRESHOLD = 0.75;

bool creation_offers_town(const creation_rules *rules, const dat_heritage *heritage, uint32_t start_area) {
    if (start_area >= rules->chargen->start_areas.count) return false;
    if (!rules->chargen->start_areas.items[start_area].locations.count) return false;
    if (start_area < MAP_TOWNS && !creation_is_olthoi(heritage->id)) return true;
    EACH (const uint32_t, area, heritage->primary_start_areas)
        if (*area == start_area) return true;
    EACH (const uint32_t, area, heritage->secondary_start_areas)
        if (*area == start_area) return true;
    return false;
}

bool creation_rules_load(creation_rules *rules, dat_set *data, failure *why) {
    *rules = (creation_rules){.data = data, .chargen = dat_get_chargen(data, why)};
    if (!rules->chargen || !(rules->skills = dat_get_skills(data, why))) return false;
    if (!rules->chargen->heritages.count) return failed(why, "the game data has no heritages");
    EACH (const dat_heritage, heritage, rules->chargen->heritages) {
        if (!heritage->genders.count || !heritage->templates.count)
            return failed(why, "the game data gives heritage %u no %s", heritage->id,
                          heritage->genders.count ? "template" : "gender");
        if (heritage->attribute_credits < ATTRIBUTE_COUNT * ATTRIBUTE_MIN &&
            !creation_is_olthoi(heritage->id))
            return failed(why, "the game data gives heritage %u too few attribute credits", heritage->id);
    }
    return true;
}

const dat_heritage *draft_heritage(const creation_rules *rules, const creation_draft *draft) {
    return dat_heritage_find(rules->chargen, draft->appearance.heritage);
}

const dat_gender *draft_gender(const creation_rules *rules, const creation_draft *draft) {
    return dat_gender_find(draft_heritage(rules, draft), draft->appearance.gender);
}

const char *draft_profession_name(const creation_rules *rules, const creation_draft *draft) {
    return draft_heritage(rules, draft)->templates.items[draft->profession].name;
}

const char *draft_town_name(const creation_rules *rules, const creation_draft *draft) {
    if (draft->start_area >= rules->chargen->start_areas.count) return "";
    return rules->chargen->start_areas.items[draft->start_area].name;
}

// ApplyTemplate, 0x005C5080.
static void apply_template(const creation_rules *rules, creation_draft *draft, int32_t index) {
    const dat_heritage *heritage = draft_heritage(rules, draft);
    if (creation_is_olthoi(heritage->id) || (size_t)index >= heritage->templates.count) index = 0;
    const dat_template *profession = &heritage->templates.items[index];

    int32_t values[ATTRIBUTE_COUNT];
    creation_template_attributes(profession, values);
    for (int i = 0; i < ATTRIBUTE_COUNT; i++) draft->attributes[i] = values[i];
    draft->locks = 0;
    draft_shed_attributes(rules, draft);

    draft_reset_skills(rules, draft);
    EACH (const uint32_t, id, profession->trained) draft_set_skill(rules, draft, *id, SKILL_TRAINED, NULL);
    EACH (const uint32_t, id, profession->specialized)
        draft_set_skill(rules, draft, *id, SKILL_SPECIALIZED, NULL);
    draft->profession = index;
}

static void roll_home_town(const creation_rules *rules, creation_draft *draft, rng *dice) {
    const dat_heritage *heritage = draft_heritage(rules, draft);
    dat_numbers homes = heritage->primary_start_areas;
    if (homes.count) draft->start_area = homes.items[rng_below(dice, homes.count)];
    for (uint32_t area = 0; area < rules->chargen->start_areas.count; area++)
        if (!creation_offers_town(rules, heritage, draft->start_area)) draft->start_area = area;
}

// SetHeritageGroup, 0x005C67A0.
bool draft_set_heritage(const creation_rules *rules, creation_draft *draft, uint32_t id, rng *dice,
                        failure *why) {
    const dat_heritage *heritage = dat_heritage_find(rules->chargen, id);
    if (!heritage) return failed(why, "the game data has no heritage %u", id);
    const dat_gender *gender = dat_gender_find(heritage, draft->appearance.gender);
    bool was_gear = draft->appearance.heritage == HERITAGE_GEAR_KNIGHT;

    draft_change_body(rules, draft, id, gender ? gender->id : heritage->genders.items[0].id);
    apply_template(rules, draft, draft->profession);
    roll_home_town(rules, draft, dice);
    // A Gear Knight's lists have nothing in common with the others' (0x0047E8F0).
    if (was_gear != (id == HERITAGE_GEAR_KNIGHT) && !creation_is_olthoi(id)) {
        draft_roll_face(rules, draft, dice);
        draft_roll_clothes(rules, draft, dice);
    }
    return true;
}

// SetGender, 0x005C64A0.
bool draft_set_gender(const creation_rules *rules, creation_draft *draft, uint32_t id, failure *why) {
    const dat_heritage *heritage = draft_heritage(rules, draft);
    if (!dat_gender_find(heritage, id)) return failed(why, "%s has no gender %u", heritage->name, id);
    draft_change_body(rules, draft, heritage->id, id);
    return true;
}

bool draft_set_profession(const creation_rules *rules, creation_draft *draft, int32_t index, failure *why) {
    const dat_heritage *heritage = draft_heritage(rules, draft);
    if ((size_t)index >= heritage->templates.count)
        return failed(why, "no template %d; %s has 0 to %zu", index, heritage->name,
                      heritage->templates.count - 1);
    apply_template(rules, draft, index);
    return true;
}

bool draft_set_town(const creation_rules *rules, creation_draft *draft, uint32_t start_area, failure *why) {
    const dat_heritage *heritage = draft_heritage(rules, draft);
    if (!creation_offers_town(rules, heritage, start_area))
        return failed(why, "start area %u is not open to %s", start_area, heritage->name);
    draft->start_area = start_area;
    return true;
}

bool draft_set_name(creation_draft *draft, const char *typed, failure *why) {
    if (!name_check(typed, why)) return false;
    memset(draft->name, 0, sizeof draft->name);
    text_copy(draft->name, sizeof draft->name, typed);
    return true;
}

// The share of `skills` that the draft has, counting each up to `levels` above untrained.
static double share_held(const creation_draft *draft, dat_numbers skills, uint32_t levels) {
    double held = 0;
    EACH (const uint32_t, id, skills)
        if (*id < SKILL_SLOTS && draft->skills[*id] > SKILL_UNTRAINED)
            held += fmin(draft->skills[*id] - SKILL_UNTRAINED, levels);
    return held / (levels * (double)skills.count);
}

double draft_likeness(const creation_draft *draft, const dat_template *profession) {
    int32_t values[ATTRIBUTE_COUNT];
    creation_template_attributes(profession, values);
    double shared = 0, total = 0;
    for (int i = 0; i < ATTRIBUTE_COUNT; i++) {
        shared += fmin(draft->attributes[i], values[i]);
        total += values[i];
    }
    dat_numbers trained = profession->trained, specialized = profession->specialized;
    return pow(shared / total, 2.5) / 3 + (trained.count ? pow(share_held(draft, trained, 1), 3) / 3 : 0.30) +
           (specialized.count ? pow(share_held(draft, specialized, 2), 3.5) / 3 : 0.45);
}

// FitTemplateToCharacter, 0x005C6130.
void draft_fit_profession(const creation_rules *rules, creation_draft *draft) {
    const dat_heritage *heritage = draft_heritage(rules, draft);
    double best = 0;
    draft->profession = PROFESSION_CUSTOM;
    for (size_t i = 1; i < heritage->templates.count && !creation_is_olthoi(heritage->id); i++) {
        double likeness = draft_likeness(draft, &heritage->templates.items[i]);
        if (likeness < FIT_THRESHOLD || likeness <= best) continue;
        best = likeness;
        draft->profession = (int32_t)i;
    }
}

// 0x005C6A20. Data that has none of the four gives its first.
static uint32_t roll_heritage(const creation_rules *rules, rng *dice) {
    uint32_t count = 0;
    EACH (const dat_heritage, heritage, rules->chargen->heritages)
        count += heritage->id <= LAST_ROLLED_HERITAGE;
    return rules->chargen->heritages.items[rng_below(dice, count)].id;
}

// 0x005C6500: any but Custom.
static void roll_profession(const creation_rules *rules, creation_draft *draft, rng *dice) {
    int32_t count = (int32_t)draft_heritage(rules, draft)->templates.count;
    apply_template(rules, draft, 1 + creation_roll_other(dice, count - 1, draft->profession - 1));
}

// 0x005C6D80.
creation_draft draft_roll(const creation_rules *rules, uint32_t heritage, rng *dice) {
    const dat_heritage *chosen = dat_heritage_find(rules->chargen, heritage);
    if (!chosen) chosen = dat_heritage_find(rules->chargen, roll_heritage(rules, dice));
    const garment unset = {.style = INT32_MIN};
    creation_draft draft = {
        .appearance = {.heritage = chosen->id,
                       .gender = chosen->genders.items[rng_below(dice, chosen->genders.count)].id,
                       .hair_style = NO_STYLE,
                       .hair_color = NO_STYLE,
                       .eyes = NO_STYLE,
                       .eye_color = NO_STYLE,
                       .nose = NO_STYLE,
                       .mouth = NO_STYLE,
                       .headgear = unset,
                       .shirt = unset,
                       .trousers = unset,
                       .footwear = unset},
    };
    draft_roll_face(rules, &draft, dice);
    draft_roll_clothes(rules, &draft, dice);
    roll_profession(rules, &draft, dice);
    roll_home_town(rules, &draft, dice);
    return draft;
}

// 0x004E7D70.
void draft_roll_page(const creation_rules *rules, creation_draft *draft, creation_page page,
                     appearance_spin spin, rng *dice) {
    switch (page) {
    case PAGE_HERITAGE: draft_set_heritage(rules, draft, roll_heritage(rules, dice), dice, NULL); break;
    case PAGE_PROFESSION: roll_profession(rules, draft, dice); break;
    case PAGE_SKILLS: draft_roll_skills(rules, draft, dice); break;
    case PAGE_APPEARANCE:
        (creation_spin_is_garment(spin) ? draft_roll_clothes : draft_roll_face)(rules, draft, dice);
        break;
    case PAGE_TOWN: draft_set_town(rules, draft, rng_below(dice, MAP_TOWNS), NULL); break;
    case PAGE_SUMMARY: *draft = draft_roll(rules, 0, dice); break;
    }
}

bool creation_offers_page(uint32_t heritage, creation_page page) {
    return !creation_is_olthoi(heritage) || page == PAGE_HERITAGE || page == PAGE_APPEARANCE ||
           page == PAGE_SUMMARY;
}

// 0x004E7A10. The first and last pages are always offered.
creation_page creation_page_reached(uint32_t heritage, creation_page current, creation_page wanted) {
    int step = wanted < current ? -1 : 1;
    while (!creation_offers_page(heritage, wanted)) wanted += step;
    return wanted;
}
