#include "common/rules/character_text.h"

#include "common/base/text.h"
#include "common/rules/character_values.h"
#include "common/rules/experience.h"

const char *character_text_recall_place(recall_place to) {
    static const char *const places[] = {[RECALL_LIFESTONE] = "your lifestone",
                                         [RECALL_MARKETPLACE] = "the marketplace",
                                         [RECALL_HOUSE] = "your house",
                                         [RECALL_MANSION] = "your allegiance's mansion",
                                         [RECALL_HOMETOWN] = "your allegiance's hometown"};
    return places[to];
}

const char *character_text_stat_name(const dat_skill_table *skills, stat_kind kind, uint32_t id) {
    static const char *const names[][ATTRIBUTE_ID_SELF + 1] = {
        [STAT_ATTRIBUTE] = {NULL, "Strength", "Endurance", "Quickness", "Coordination", "Focus", "Self"},
        [STAT_VITAL] = {[VITAL_ID_MAX_HEALTH] = "Health",
                        [VITAL_ID_MAX_STAMINA] = "Stamina",
                        [VITAL_ID_MAX_MANA] = "Mana"},
    };
    if (kind != STAT_SKILL) return id < COUNT_OF(names[kind]) && names[kind][id] ? names[kind][id] : "";
    const dat_skill *skill = dat_skill_find(skills, id);
    return skill ? skill->name : "";
}

unsigned character_text_vitae_percent(const app_state *s) {
    return (unsigned)round((1 - character_vitae(s)) * 100);
}

const char *character_text_vitae(const app_state *s, arena *memory) {
    unsigned percent = character_text_vitae_percent(s);
    if (!percent) return "";
    uint64_t xp = experience_to_clear_vitae(character_vitae(s), s->sheet->death_level, s->sheet->vitae_xp);
    return arena_format(memory, "Vitae: skills and vitals are %u%% lower until you earn %s XP.", percent,
                        text_grouped(memory, xp));
}

// A spell has no message of its own, as a blow has.
bool character_text_is_spell_attack(const char *line) {
    static const char resisted[] = "You resist the spell cast by ";
    if (strncmp(line, resisted, strlen(resisted)) == 0) return true;
    if (strncmp(line, "You ", strlen("You ")) == 0) return false;
    if (strstr(line, " you for ") && strstr(line, " points with ")) return true;
    return strstr(line, " and drains ") && strstr(line, " points of your ");
}
