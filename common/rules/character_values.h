// A character's attributes, vitals, skills, load and speed, worked out as ACE does. The server sends none of
// them, only what they are made of.
#pragma once

#include "common/dat/skills.h"
#include "common/rules/enchantments.h"
#include "proto/bus/codes.h"
#include "proto/bus/state.h"

// All that the value of a stat depends on, besides the stat itself. It need not be a character in play.
typedef struct {
    const dat_skill_table *skills; // without a table, no formula counts
    const dat_vital_table *vitals;
    uint32_t attributes[ATTRIBUTE_ID_SELF + 1]; // by id: the starting value plus ranks
    augmentations augmentations;
    enchantment_list enchantments;
} character_basis;

// The points from augmentations that a skill gets on top of its base value, and that nothing multiplies.
float character_fixed_bonus(const augmentations *earned, const character_stat *skill);

// Without enchantments, vitae or that bonus.
uint32_t character_base_value(const character_basis *basis, const character_stat *stat);

// With all of them. For a vital, its maximum.
uint32_t character_value(const character_basis *basis, const character_stat *stat);

// Whether the character can use a skill at all: some need training first.
bool character_can_use(const dat_skill_table *skills, const character_stat *skill);

// The burden that can be carried at full speed.
uint32_t character_capacity(uint32_t strength, const augmentations *earned);

// Burden as a share of capacity. Past 1 it slows the character, at 2 to the least speed.
enum { CHARACTER_MAX_LOAD = 3 }; // nothing can be picked up past it
double character_load(uint32_t burden, uint32_t capacity);

// The character runs at 4 m/s times this.
double character_run_rate_at(uint32_t run_skill, double load);

// The same for the character in play, from the values in the state.

static inline uint32_t character_stat_key(stat_kind kind, uint32_t id) { return (uint32_t)kind << 16 | id; }

const stat_row *character_find_stat(const app_state *s, stat_kind kind, uint32_t id); // or NULL
uint32_t character_stat_value(const app_state *s, stat_kind kind, uint32_t id);       // 0 when unknown
uint32_t character_vital_left(const app_state *s, uint32_t id);                       // by a stat's id
uint32_t character_current_capacity(const app_state *s);
double character_run_rate(const app_state *s); // 1 until the character has been described
double character_vitae(const app_state *s); // what its vitals and skills are multiplied by; 1 is no penalty

// The basis of the character in play, which lasts as long as `memory`. `data` may be NULL.
character_basis character_basis_of(const app_state *s, dat_set *data, arena *memory);
