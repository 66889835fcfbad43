// How enchantments combine, as in ACE.
#pragma once

#include "proto/bus/codes.h"
#include "proto/bus/state.h"

// Their `start`s all count from the same moment, so that the greatest is the newest.
typedef struct {
    const enchantment *items;
    size_t count;
} enchantment_list;

enchantment_list enchantments_in_force(const app_state *s, arena *memory);

uint32_t enchantments_type_of(stat_kind kind); // the bit of the enchantments that change such a stat

// A value is multiplied by `factor`, and then gains `addend`.
typedef struct {
    float factor, addend;
} stat_modifier;

stat_modifier enchantments_modifier(enchantment_list all, stat_kind kind, uint32_t id);

// What is added to every skill of ENCHANTMENT_ATTACK_SKILLS or ENCHANTMENT_DEFENSE_SKILLS.
float enchantments_on_skill_group(enchantment_list all, uint32_t group);

float enchantments_vitae(enchantment_list all); // 1 when there is no penalty

// Whether a stronger or newer one of its category keeps it from counting.
bool enchantments_is_surpassed(enchantment_list all, const enchantment *one);

// When it runs out, or NEVER. ACE removes it up to five seconds sooner.
seconds enchantments_end_of(const enchantment_row *row);

// Its row's key. There is only one vitae, whatever layer a message gives it.
static inline uint32_t enchantments_key(uint32_t spell, uint32_t layer) {
    if (spell == SPELL_VITAE) return spell;
    return layer << 16 | (spell & UINT16_MAX);
}
