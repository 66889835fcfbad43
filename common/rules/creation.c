// Heritage, gender, profession, town and name, and the Random button.
#include "common/rules/creation.h"

#include "common/base/text.h"

enum { LAST_ROLLED_HERITAGE = 4 };

// Gives the draft a template's attributes and skills (retail ApplyTemplate, 0x005C5080).
static void apply_template(const creation_rules *rules, creation_draft *draft, int32_t index) {
    const dat_heritage *heritage = draft_heritage(rules, draft);
    if (creation_is_olthoi(heritage->id) || (size_t)index >= heritage->templates.count) index = 0;
    const dat_template *profession = &heritage->templates.items[index];

    int32_t values[ATTRIBUTE_COUNT];
    creation_template_attributes(profession, values);
    for (int i = 0; i < ATTRIBUTE_COUNT; i++) draft->attributes[i] = values[i];
    draft->locks = 0;
    draft_trim_attributes(rules, draft);

    draft_reset_skills(rules, draft);
    EACH (const uint32_t, id, profession->trained) draft_set_skill(rules, draft, *id, SKILL_TRAINED, NULL);
    EACH (const uint32_t, id, profession->specialized)
        draft_set_skill(rules, draft, *id, SKILL_SPECIALIZED, NULL);
    draft->profession = index;
}

static void roll_home_town(const creation_rules *rules, creation_draft *draft, rng *random) {
    const dat_heritage *heritage = draft_heritage(rules, draft);
    dat_numbers homes = heritage->primary_start_areas;
    if (homes.count) draft->start_area = homes.items[rng_below(random, homes.count)];
    for (uint32_t area = 0; area < rules->chargen->start_areas.count; area++)
        if (!creation_offers_town(rules, heritage, draft->start_area)) draft->start_area = area;
}

// Changing heritage applies the template again and picks a home town (retail SetHeritageGroup, 0x005C67A0).
bool draft_set_heritage(const creation_rules *rules, creation_draft *draft, uint32_t id, rng *random,
                        failure *why) {
    const dat_heritage *heritage = dat_heritage_find(rules->chargen, id);
    if (!heritage) return failed(why, "the game data has no heritage %u", id);
    const dat_gender *gender = dat_gender_find(heritage, draft->appearance.gender);
    bool was_gear_knight = draft->appearance.heritage == HERITAGE_GEAR_KNIGHT;

    draft_change_body(rules, draft, id, gender ? gender->id : heritage->genders.items[0].id);
    apply_template(rules, draft, draft->profession);
    roll_home_town(rules, draft, random);
    // A Gear Knight's lists have nothing in common with the others', so they are rolled again (retail
    // 0x0047E8F0).
    if (was_gear_knight != (id == HERITAGE_GEAR_KNIGHT) && !creation_is_olthoi(id)) {
        draft_roll_face(rules, draft, random);
        draft_roll_clothes(rules, draft, random);
    }
    return true;
}

// Keeps each choice of appearance as near as the new gender allows (retail SetGender, 0x005C64A0).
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

// Picks one of heritages 1 to 4 (retail 0x005C6A20), or the first if the data has none of those.
static uint32_t roll_heritage(const creation_rules *rules, rng *random) {
    uint32_t count = 0;
    EACH (const dat_heritage, heritage, rules->chargen->heritages)
        count += heritage->id <= LAST_ROLLED_HERITAGE;
    return rules->chargen->heritages.items[rng_below(random, count)].id;
}

// Picks a template other than Custom and the current one (retail 0x005C6500).
static void roll_profession(const creation_rules *rules, creation_draft *draft, rng *random) {
    int32_t count = (int32_t)draft_heritage(rules, draft)->templates.count;
    apply_template(rules, draft, 1 + creation_roll_other(random, count - 1, draft->profession - 1));
}

// Rolls gender, face, clothes, template and town, in that order (retail 0x005C6D80).
creation_draft draft_roll(const creation_rules *rules, uint32_t heritage, rng *random) {
    const dat_heritage *chosen = dat_heritage_find(rules->chargen, heritage);
    if (!chosen) chosen = dat_heritage_find(rules->chargen, roll_heritage(rules, random));
    const garment unset = {.style = INT32_MIN};
    creation_draft draft = {
        .appearance = {.heritage = chosen->id,
                       .gender = chosen->genders.items[rng_below(random, chosen->genders.count)].id,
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
    draft_roll_face(rules, &draft, random);
    draft_roll_clothes(rules, &draft, random);
    roll_profession(rules, &draft, random);
    roll_home_town(rules, &draft, random);
    return draft;
}

// Rolls only the page's own choices, or on Summary the whole character (retail 0x004E7D70).
void draft_roll_page(const creation_rules *rules, creation_draft *draft, creation_page page,
                     appearance_spin spin, rng *random) {
    switch (page) {
    case PAGE_HERITAGE: draft_set_heritage(rules, draft, roll_heritage(rules, random), random, NULL); break;
    case PAGE_PROFESSION: roll_profession(rules, draft, random); break;
    case PAGE_SKILLS: draft_roll_skills(rules, draft, random); break;
    case PAGE_APPEARANCE:
        if (creation_spin_is_garment(spin))
            draft_roll_clothes(rules, draft, random);
        else
            draft_roll_face(rules, draft, random);
        break;
    case PAGE_TOWN: draft_set_town(rules, draft, rng_below(random, MAP_TOWNS), NULL); break;
    case PAGE_SUMMARY: *draft = draft_roll(rules, 0, random); break;
    }
}
