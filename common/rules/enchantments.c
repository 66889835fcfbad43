#include "common/rules/enchantments.h"

#include <math.h>

enchantment_list enchantments_in_force(const app_state *s, arena *memory) {
    enchantment *items = arena_take(memory, s->enchantments.count, sizeof *items);
    for (size_t i = 0; i < s->enchantments.count; i++) {
        items[i] = s->enchantments.rows[i]->enchantment;
        items[i].start += s->enchantments.rows[i]->arrived;
    }
    return (enchantment_list){items, s->enchantments.count};
}

// The stronger wins; then a set's spell, by its number; then the newer; then the first in the list.
static bool beats(const enchantment *a, const enchantment *b) {
    if (a->power != b->power) return a->power > b->power;
    uint32_t set_spell_a = a->set ? a->spell : 0, set_spell_b = b->set ? b->spell : 0;
    if (set_spell_a != set_spell_b) return set_spell_a > set_spell_b;
    return a->start != b->start ? a->start > b->start : a < b;
}

// The enchantments with all the bits of `type` that change `key`, or everything of that type.
typedef struct {
    uint32_t type, key;
} selection;

static bool has_bits(const enchantment *e, uint32_t bits) { return (e->type & bits) == bits; }

static bool is_selected(const enchantment *e, selection wanted) {
    if (!has_bits(e, wanted.type)) return false;
    if (wanted.key == 0) return e->key == 0;
    if (e->key == wanted.key) return has_bits(e, ENCHANTMENT_SINGLE_STAT);
    return e->key == 0 && has_bits(e, ENCHANTMENT_MULTIPLE_STAT) && !has_bits(e, ENCHANTMENT_VITAE);
}

// Whether it is selected, and the best of those in its category.
static bool counts(enchantment_list all, const enchantment *one, selection wanted) {
    if (!is_selected(one, wanted)) return false;
    EACH (const enchantment, other, all)
        if (other->category == one->category && is_selected(other, wanted) && beats(other, one)) return false;
    return true;
}

uint32_t enchantments_type_of(stat_kind kind) {
    static const uint32_t types[] = {[STAT_ATTRIBUTE] = ENCHANTMENT_ATTRIBUTE,
                                     [STAT_VITAL] = ENCHANTMENT_SECOND_ATT,
                                     [STAT_SKILL] = ENCHANTMENT_SKILL};
    return types[kind];
}

stat_modifier enchantments_modifier(enchantment_list all, stat_kind kind, uint32_t id) {
    selection multiplying = {enchantments_type_of(kind) | ENCHANTMENT_MULTIPLICATIVE, id};
    selection adding = {enchantments_type_of(kind) | ENCHANTMENT_ADDITIVE, id};
    stat_modifier by = {.factor = 1};
    EACH (const enchantment, e, all) {
        float value = (float)e->value;
        if (counts(all, e, multiplying)) by.factor *= value;
        if (counts(all, e, adding)) by.addend += kind == STAT_VITAL ? value : truncf(value);
    }
    return by;
}

float enchantments_on_skill_group(enchantment_list all, uint32_t group) {
    selection wanted = {.type = ENCHANTMENT_SKILL | ENCHANTMENT_ADDITIVE | group};
    float sum = 0;
    EACH (const enchantment, e, all)
        if (counts(all, e, wanted)) sum += (float)e->value;
    return rintf(sum); // here ACE rounds halves to even
}

float enchantments_vitae(enchantment_list all) {
    EACH (const enchantment, e, all)
        if (has_bits(e, ENCHANTMENT_VITAE)) return fmaxf(fminf((float)e->value, 1), 0);
    return 1;
}

bool enchantments_is_surpassed(enchantment_list all, const enchantment *one) {
    EACH (const enchantment, other, all)
        if (other->category == one->category && beats(other, one)) return true;
    return false;
}

seconds enchantments_end_of(const enchantment_row *row) {
    const enchantment *e = &row->enchantment;
    return e->duration >= 0 ? row->arrived + e->start + e->duration : NEVER;
}
