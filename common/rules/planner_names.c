#include "common/rules/planner_names.h"

#include <ctype.h>

const char *const PLANNER_ITEMS[] = {"focusing_stone", "font_of_joji", NULL};
const char *const PLANNER_ARMOR_SETS[] = {"adepts",    "archers",  "crafters", "dedication",
                                          "defenders", "dextrous", "hearty",   "soldiers",
                                          "swift",     "tinkers",  "wise",     NULL};

const char *planner_race(uint32_t heritage) {
    static const char *const races[] = {NULL, "Aluvian", "Gharu'ndim", "Sho",      "Viamontian", "Umbraen",
                                        NULL, "Tumerok", "Lugian",     "Empyrean", "Penumbraen"};
    return heritage < COUNT_OF(races) ? races[heritage] : NULL;
}

const char *planner_stat_key(size_t index) {
    static const char *const vital_keys[PLAN_VITALS] = {"health", "stamina", "mana"};
    // clang-format off
    static const char *const skills[SKILL_SLOTS] = {
        [6] = "melee_defense", "missile_defense",
        [14] = "arcane_lore", "magic_defense", "mana_conversion",
        [18] = "item_tinkering", "assess_person", "deception", "healing", "jump", "lockpick", "run",
        [27] = "assess_creature", "weapon_tinkering", "armor_tinkering", "magic_item_tinkering",
        [31] = "creature_enchantment", "item_enchantment", "life_magic", "war_magic", "leadership", "loyalty",
        [37] = "fletching", "alchemy", "cooking", "salvaging", "two_handed_combat",
        [43] = "void_magic", "heavy_weapons", "light_weapons", "finesse_weapons", "missile_weapons", "shield",
        [49] = "dual_wield", "recklessness", "sneak_attack", "dirty_fighting",
        [54] = "summoning"};
    // clang-format on
    if (index < ATTRIBUTE_COUNT) return attribute_slot_text((attribute_slot)index);
    return index < PLAN_FIRST_SKILL ? vital_keys[index - ATTRIBUTE_COUNT] : skills[index - PLAN_FIRST_SKILL];
}

const char *planner_stat_map(size_t index) {
    if (index < ATTRIBUTE_COUNT) return "attributes";
    return index < PLAN_FIRST_SKILL ? "vitals" : "skills";
}

const char *planner_extra_map(extra_group group) {
    static const char *const maps[EXTRA_GROUPS] = {"extraSkillCredits", "augmentations", "luminance_auras"};
    return maps[group];
}

// The name in lower case, with underscores for its spaces and without its apostrophes.
const char *planner_extra_key(uint32_t id, arena *memory) {
    const char *name = PLAN_EXTRAS[id].name;
    if (strcmp(name, "Aun Ralirea") == 0) return "railrea";
    char *key = arena_take(memory, strlen(name) + 1, 1);
    for (char *at = key; *name; name++) {
        if (*name == '\'') continue;
        *at = *name == ' ' ? '_' : (char)tolower(*name);
        at++;
    }
    return key;
}
