#include "common/rules/creation_rules.h"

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
    if (!rules->chargen) return false;
    rules->skills = dat_get_skills(data, why);
    if (!rules->skills) return false;
    rules->vitals = dat_get_vitals(data, NULL);
    rules->xp = dat_get_xp_table(data, NULL);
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

int32_t creation_clamp_attribute(int64_t value) {
    if (value < ATTRIBUTE_MIN) return ATTRIBUTE_MIN;
    return value > ATTRIBUTE_MAX ? ATTRIBUTE_MAX : (int32_t)value;
}

void creation_template_attributes(const dat_template *profession, int32_t values[ATTRIBUTE_COUNT]) {
    values[STRENGTH] = creation_clamp_attribute(profession->strength);
    values[ENDURANCE] = creation_clamp_attribute(profession->endurance);
    values[COORDINATION] = creation_clamp_attribute(profession->coordination);
    values[QUICKNESS] = creation_clamp_attribute(profession->quickness);
    values[FOCUS] = creation_clamp_attribute(profession->focus);
    values[SELF] = creation_clamp_attribute(profession->self);
}

bool creation_offers_page(uint32_t heritage, creation_page page) {
    return !creation_is_olthoi(heritage) || page == PAGE_HERITAGE || page == PAGE_APPEARANCE ||
           page == PAGE_SUMMARY;
}

// Skips pages in the direction of travel (retail 0x004E7A10). The first and last are always offered.
creation_page creation_page_reached(uint32_t heritage, creation_page current, creation_page wanted) {
    int step = wanted < current ? -1 : 1;
    while (!creation_offers_page(heritage, wanted)) wanted += step;
    return wanted;
}
