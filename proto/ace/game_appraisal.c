// Layouts for examining an object. The answer is tables of numbered properties, of which Arwic keeps some.
#include "proto/ace/object_codec.h"

// ACE's IdentifyResponseFlags, in the order of their parts. The parts after the weapon's are not read.
enum {
    HAS_INTS = 0x1,
    HAS_INT64S = 0x2000,
    HAS_BOOLS = 0x2,
    HAS_FLOATS = 0x4,
    HAS_STRINGS = 0x8,
    HAS_DATA_IDS = 0x1000,
    HAS_SPELLS = 0x10,
    HAS_ARMOUR = 0x80,
    HAS_CREATURE = 0x100,
    HAS_WEAPON = 0x20,
};
enum { CREATURE_HAS_HIGHLIGHTS = 0x1, CREATURE_HAS_ATTRIBUTES = 0x8 };
enum { TABLE_BUCKETS = 16 };
static const uint32_t SPELL_IS_ACTIVE = 0x80000000;

typedef enum { AS_NUMBER, AS_BOOL, AS_OPPOSITE, AS_TEXT } property_form;

// A table of these ends with {0}.
typedef struct {
    uint32_t id;
    property_form form;
    size_t offset;
} kept_property;

#define KEEP(id, form, member)                                                                               \
    { id, AS_##form, offsetof(appraisal, member) }

// clang-format off
static const kept_property INTS[] = {
    KEEP(5, NUMBER, burden),
    KEEP(19, NUMBER, value),
    KEEP(25, NUMBER, level),
    KEEP(28, NUMBER, armour_level),
    KEEP(33, NUMBER, bonded),
    KEEP(38, NUMBER, lock_difficulty),
    KEEP(86, NUMBER, least_level),
    KEEP(87, NUMBER, greatest_level),
    KEEP(89, NUMBER, restored_vital),
    KEEP(90, NUMBER, restored),
    KEEP(91, NUMBER, max_structure),
    KEEP(92, NUMBER, structure),
    KEEP(105, NUMBER, workmanship),
    KEEP(106, NUMBER, spellcraft),
    KEEP(107, NUMBER, mana),
    KEEP(108, NUMBER, max_mana),
    KEEP(109, NUMBER, lore),
    KEEP(114, NUMBER, attuned),
    KEEP(158, NUMBER, wield_kinds[0]), KEEP(159, NUMBER, wield_subjects[0]), KEEP(160, NUMBER, wield_amounts[0]),
    KEEP(171, NUMBER, times_tinkered),
    KEEP(174, NUMBER, pages),
    KEEP(268, NUMBER, lifespan),
    KEEP(270, NUMBER, wield_kinds[1]), KEEP(271, NUMBER, wield_subjects[1]), KEEP(272, NUMBER, wield_amounts[1]),
    KEEP(273, NUMBER, wield_kinds[2]), KEEP(274, NUMBER, wield_subjects[2]), KEEP(275, NUMBER, wield_amounts[2]),
    KEEP(276, NUMBER, wield_kinds[3]), KEEP(277, NUMBER, wield_subjects[3]), KEEP(278, NUMBER, wield_amounts[3]),
    KEEP(369, NUMBER, least_level),
    {0},
};
static const kept_property BOOLS[] = {
    KEEP(3, BOOL, locked),
    KEEP(69, OPPOSITE, unsellable),
    KEEP(91, BOOL, retained),
    {0},
};
static const kept_property STRINGS[] = {
    KEEP(5, TEXT, title),
    KEEP(7, TEXT, inscription),
    KEEP(8, TEXT, scribe),
    KEEP(14, TEXT, use),
    KEEP(15, TEXT, short_description),
    KEEP(16, TEXT, description),
    KEEP(38, TEXT, destination),
    {0},
};
// clang-format on

static void *member_of(appraisal *a, const kept_property *p) { return (char *)a + p->offset; }

static bool is_given(appraisal *a, const kept_property *p) {
    void *member = member_of(a, p);
    if (p->form == AS_NUMBER) return *(uint32_t *)member != 0;
    if (p->form != AS_TEXT) return *(bool *)member;
    const char *text = *(const char **)member;
    return text && text[0];
}

static uint32_t count_given(appraisal *a, const kept_property *table) {
    uint32_t count = 0;
    for (const kept_property *p = table; p->id; p++) count += is_given(a, p);
    return count;
}

static void code_property(codec *c, appraisal *a, const kept_property *p) {
    void *member = member_of(a, p);
    switch (p->form) {
    case AS_NUMBER: code_u32(c, member); break;
    case AS_BOOL: code_bool(c, member); break;
    case AS_TEXT: code_text(c, member); break;
    case AS_OPPOSITE: {
        bool sent = code_word(c, !*(bool *)member);
        if (!c->out) *(bool *)member = !sent;
        break;
    }
    }
}

static size_t code_table_size(codec *c, uint32_t count) {
    code_u16(c, &count);
    code_u16(c, &(uint32_t){TABLE_BUCKETS});
    return count;
}

static void read_property(codec *c, appraisal *a, const kept_property *table) {
    uint32_t id = code_word(c, 0);
    const kept_property *p = table;
    while (p->id && p->id != id) p++;
    if (p->id)
        code_property(c, a, p);
    else if (table->form == AS_TEXT)
        code_text(c, &(const char *){0});
    else
        code_skip(c, 4);
}

static void code_table(codec *c, appraisal *a, const kept_property *table) {
    size_t count = code_table_size(c, count_given(a, table));
    if (!c->out) {
        for (size_t i = 0; i < count && !c->in.bad; i++) read_property(c, a, table);
        return;
    }
    for (const kept_property *p = table; p->id; p++) {
        if (!is_given(a, p)) continue;
        code_word(c, p->id);
        code_property(c, a, p);
    }
}

static void skip_table(codec *c, size_t value_size) {
    code_skip(c, code_table_size(c, 0) * (4 + value_size));
}

static void code_spells(codec *c, appraisal *a) {
    code_list(c, a->spells, code_word(c, (uint32_t)a->spells.count), 4);
    for (size_t i = 0; i < a->spells.count; i++) {
        item_spell *spell = (item_spell *)&a->spells.items[i];
        uint32_t word = code_word(c, spell->id | (spell->active ? SPELL_IS_ACTIVE : 0));
        if (!c->out) *spell = (item_spell){.id = word & ~SPELL_IS_ACTIVE, .active = word & SPELL_IS_ACTIVE};
    }
}

static void code_armour(codec *c, armour_profile *p) {
    double *factors[] = {&p->slashing, &p->piercing, &p->bludgeoning, &p->cold,
                         &p->fire,     &p->acid,     &p->nether,      &p->lightning};
    for (size_t i = 0; i < COUNT_OF(factors); i++) code_f32(c, factors[i]);
}

static void code_creature(codec *c, creature_profile *p) {
    uint32_t flags = code_word(c, p->attributes[0] ? CREATURE_HAS_ATTRIBUTES : 0);
    code_u32(c, &p->health);
    code_u32(c, &p->max_health);
    if (flags & CREATURE_HAS_ATTRIBUTES) {
        code_bytes(c, p->attributes, sizeof p->attributes);
        code_u32(c, &p->stamina);
        code_u32(c, &p->mana);
        code_u32(c, &p->max_stamina);
        code_u32(c, &p->max_mana);
    }
    code_skip_flagged(c, flags, CREATURE_HAS_HIGHLIGHTS, 4);
}

static void code_weapon(codec *c, weapon_profile *p) {
    code_u32(c, &p->damage_type);
    code_u32(c, &p->speed);
    code_u32(c, &p->skill);
    code_u32(c, &p->damage);
    code_f64(c, &p->variance);
    code_f64(c, &p->damage_modifier);
    code_f64(c, &p->length);
    code_f64(c, &p->velocity);
    code_f64(c, &p->attack_modifier);
    code_skip(c, 4); // whether the velocity is an estimate
}

static uint32_t parts_given(appraisal *a) {
    uint32_t flags = 0;
    if (count_given(a, INTS)) flags |= HAS_INTS;
    if (count_given(a, BOOLS)) flags |= HAS_BOOLS;
    if (count_given(a, STRINGS)) flags |= HAS_STRINGS;
    if (a->spells.count) flags |= HAS_SPELLS;
    if (a->armour.slashing != 0) flags |= HAS_ARMOUR;
    if (a->creature.max_health) flags |= HAS_CREATURE;
    if (a->weapon.skill || a->weapon.damage || a->weapon.damage_type) flags |= HAS_WEAPON;
    return flags;
}

static void appraised(codec *c, void *body) {
    appraised_event *e = body;
    appraisal *a = &e->appraisal;
    for (const kept_property *p = STRINGS; p->id; p++) code_no_text(c, member_of(a, p));
    code_u32(c, &e->id);
    uint32_t flags = code_word(c, parts_given(a));
    code_bool(c, &a->success);
    if (flags & HAS_INTS) code_table(c, a, INTS);
    if (flags & HAS_INT64S) skip_table(c, 8);
    if (flags & HAS_BOOLS) code_table(c, a, BOOLS);
    if (flags & HAS_FLOATS) skip_table(c, 8);
    if (flags & HAS_STRINGS) code_table(c, a, STRINGS);
    if (flags & HAS_DATA_IDS) skip_table(c, 4);
    if (flags & HAS_SPELLS) code_spells(c, a);
    if (flags & HAS_ARMOUR) code_armour(c, &a->armour);
    if (flags & HAS_CREATURE) code_creature(c, &a->creature);
    if (flags & HAS_WEAPON) code_weapon(c, &a->weapon);
}

const layout appraisal_layouts[] = {
    GAME_ACTION(0x00C8, examine_sent, code_first_u32), // IdentifyObject
    GAME_EVENT(0x00C9, appraised, appraised),          // IdentifyObjectResponse
    {0},
};
