// ACE computes in 32-bit floats and rounds halves away from zero. So does this, since a result can differ by
// one otherwise.
#include "common/rules/character_values.h"

#include <math.h>

enum { LEAST_ATTRIBUTE = 10, LEAST_VITAL = 5, USABLE_UNTRAINED = 1, FASTEST_RUN_SKILL = 800 };

// Sets of skills, with a bit for each id. The weapon skills below 14 are retired ones.
#define SKILL(id) (UINT64_C(1) << (id))
#define MELEE_SKILLS                                                                                         \
    (SKILL(1) | SKILL(4) | SKILL(5) | SKILL(9) | SKILL(10) | SKILL(11) | SKILL(13) | SKILL(41) | SKILL(44) | \
     SKILL(45) | SKILL(46) | SKILL(49))
#define MISSILE_SKILLS (SKILL(2) | SKILL(3) | SKILL(8) | SKILL(12) | SKILL(47))
#define ATTACK_MAGIC_SKILLS (SKILL(33) | SKILL(34) | SKILL(43))    // life, war and void
#define MAGIC_SKILLS (ATTACK_MAGIC_SKILLS | SKILL(31) | SKILL(32)) // and creature and item enchantment
#define ATTACK_SKILLS (MELEE_SKILLS | MISSILE_SKILLS | ATTACK_MAGIC_SKILLS)
#define DEFENSE_SKILLS (SKILL(6) | SKILL(7) | SKILL(15) | SKILL(48)) // melee, missile, magic and shield

static bool is_among(uint64_t skills, uint32_t id) { return id < 64 && skills & SKILL(id); }

// Rounds into the range from `least` up. What is not a number becomes `least`.
static uint32_t whole(double value, uint32_t least) {
    return (uint32_t)fmin(fmax(round(value), least), INT32_MAX);
}

static uint32_t enchanted_attribute(const character_basis *basis, uint32_t id, uint32_t base) {
    stat_modifier by = enchantments_modifier(basis->enchantments, STAT_ATTRIBUTE, id);
    float scaled = (float)base * by.factor;
    return whole(scaled + by.addend, base >= LEAST_ATTRIBUTE ? LEAST_ATTRIBUTE : 1);
}

static uint32_t attribute_in_formula(const character_basis *basis, uint32_t id, bool enchanted) {
    if (id < ATTRIBUTE_ID_STRENGTH || id > ATTRIBUTE_ID_SELF) return 0;
    return enchanted ? enchanted_attribute(basis, id, basis->attributes[id]) : basis->attributes[id];
}

// ACE reads x only as a switch, and w and y not at all.
static uint32_t apply_formula(const character_basis *basis, const dat_formula *formula, bool enchanted) {
    if (!formula || formula->x == 0 || formula->z == 0) return 0;
    uint32_t sum = attribute_in_formula(basis, formula->attr1, enchanted) +
                   attribute_in_formula(basis, formula->attr2, enchanted);
    return whole((float)sum / (float)formula->z, 0);
}

bool character_can_use(const dat_skill_table *skills, const character_stat *skill) {
    if (skill->training >= SKILL_TRAINED) return true;
    const dat_skill *known = dat_skill_find(skills, skill->id);
    return skill->training == SKILL_UNTRAINED && known && known->min_level == USABLE_UNTRAINED;
}

static const dat_formula *formula_of(const character_basis *basis, const character_stat *stat) {
    if (stat->kind == STAT_SKILL) {
        const dat_skill *known = dat_skill_find(basis->skills, stat->id);
        return known && character_can_use(basis->skills, stat) ? &known->formula : NULL;
    }
    if (stat->kind != STAT_VITAL || !basis->vitals) return NULL;
    switch (stat->id) {
    case VITAL_ID_MAX_HEALTH: return &basis->vitals->health;
    case VITAL_ID_MAX_STAMINA: return &basis->vitals->stamina;
    case VITAL_ID_MAX_MANA: return &basis->vitals->mana;
    default: return NULL;
    }
}

// The points from augmentations that enchantments and vitae then multiply.
static double base_bonus(const augmentations *earned, const character_stat *stat) {
    if (stat->kind == STAT_VITAL && stat->id == VITAL_ID_MAX_HEALTH)
        return 2.0 * earned->enlightenment + earned->gear_health;
    if (stat->kind != STAT_SKILL) return 0;
    double bonus = earned->all_skills;
    if (is_among(MELEE_SKILLS, stat->id)) bonus += 10.0 * earned->melee;
    if (is_among(MISSILE_SKILLS, stat->id)) bonus += 10.0 * earned->missile;
    if (is_among(MAGIC_SKILLS, stat->id)) bonus += 10.0 * earned->magic;
    if (stat->training >= SKILL_TRAINED) bonus += earned->enlightenment;
    return bonus;
}

float character_fixed_bonus(const augmentations *earned, const character_stat *skill) {
    if (skill->kind != STAT_SKILL) return 0;
    float bonus = 5.0f * (float)earned->jack_of_all_trades;
    if (skill->training == SKILL_SPECIALIZED) bonus += 2.0f * (float)earned->specialized_skills;
    return bonus;
}

static uint32_t points_of(const character_basis *basis, const character_stat *stat, bool enchanted) {
    double from_attributes = apply_formula(basis, formula_of(basis, stat), enchanted);
    return whole(from_attributes + stat->start + stat->ranks + base_bonus(&basis->augmentations, stat), 0);
}

uint32_t character_base_value(const character_basis *basis, const character_stat *stat) {
    return points_of(basis, stat, false);
}

uint32_t character_value(const character_basis *basis, const character_stat *stat) {
    uint32_t points = points_of(basis, stat, true);
    if (stat->kind == STAT_ATTRIBUTE) return enchanted_attribute(basis, stat->id, points);

    stat_modifier by = enchantments_modifier(basis->enchantments, stat->kind, stat->id);
    float scaled = (float)points * by.factor * enchantments_vitae(basis->enchantments);
    if (stat->kind == STAT_VITAL) return whole(scaled + by.addend, points >= LEAST_VITAL ? LEAST_VITAL : 1);

    scaled += character_fixed_bonus(&basis->augmentations, stat);
    if (is_among(ATTACK_SKILLS, stat->id))
        by.addend += enchantments_on_skill_group(basis->enchantments, ENCHANTMENT_ATTACK_SKILLS);
    if (is_among(DEFENSE_SKILLS, stat->id))
        by.addend += enchantments_on_skill_group(basis->enchantments, ENCHANTMENT_DEFENSE_SKILLS);
    return whole(scaled + by.addend, 0);
}

uint32_t character_capacity(uint32_t strength, const augmentations *earned) {
    double extra = fmin(fmax(30.0 * earned->carrying, 0), 150);
    return whole(strength * (150 + extra), 0);
}

double character_load(uint32_t burden, uint32_t capacity) {
    return capacity ? (float)burden / (float)capacity : CHARACTER_MAX_LOAD;
}

double character_run_rate_at(uint32_t run_skill, double load) {
    if (run_skill >= FASTEST_RUN_SKILL) return 4.5;
    float ease = fminf(fmaxf(2 - (float)load, 0), 1);
    return (ease * ((float)run_skill / (float)(run_skill + 200) * 11) + 4) / 4;
}

const stat_row *character_find_stat(const app_state *s, stat_kind kind, uint32_t id) {
    return id <= UINT16_MAX ? state_find(s, PART_stats, character_stat_key(kind, id)) : NULL;
}

uint32_t character_stat_value(const app_state *s, stat_kind kind, uint32_t id) {
    const stat_row *row = character_find_stat(s, kind, id);
    return row ? row->value : 0;
}

uint32_t character_vital_left(const app_state *s, uint32_t id) {
    if (id == VITAL_ID_MAX_HEALTH) return s->vitals->health;
    return id == VITAL_ID_MAX_STAMINA ? s->vitals->stamina : s->vitals->mana;
}

uint32_t character_current_capacity(const app_state *s) {
    uint32_t strength = character_stat_value(s, STAT_ATTRIBUTE, ATTRIBUTE_ID_STRENGTH);
    return character_capacity(strength, &s->sheet->augmentations);
}

double character_run_rate(const app_state *s) {
    double load = character_load(s->sheet->burden, character_current_capacity(s));
    if (s->vitals->stamina == 0) load = CHARACTER_MAX_LOAD;
    return character_run_rate_at(character_stat_value(s, STAT_SKILL, SKILL_ID_RUN), load);
}

double character_vitae(const app_state *s) {
    for (size_t i = 0; i < s->enchantments.count; i++) {
        const enchantment *e = &s->enchantments.rows[i]->enchantment;
        if (e->type & ENCHANTMENT_VITAE) return enchantments_vitae((enchantment_list){e, 1});
    }
    return 1;
}

character_basis character_basis_of(const app_state *s, dat_set *data, arena *memory) {
    character_basis basis = {.skills = data ? dat_get_skills(data, NULL) : NULL,
                             .vitals = data ? dat_get_vitals(data, NULL) : NULL,
                             .augmentations = s->sheet->augmentations,
                             .enchantments = enchantments_in_force(s, memory)};
    for (uint32_t id = ATTRIBUTE_ID_STRENGTH; id <= ATTRIBUTE_ID_SELF; id++) {
        const stat_row *row = character_find_stat(s, STAT_ATTRIBUTE, id);
        if (row) basis.attributes[id] = row->stat.start + row->stat.ranks;
    }
    return basis;
}
