// The layout of PlayerDescription. The message sorts properties, stats and enchantments into groups, with
// flags for the groups that it holds, where the event has one list of each.
#include "proto/ace/character_codec.h"

enum { WEENIE_TYPE_CREATURE = 10, TABLE_BUCKETS = 32 };

// ACE's DescriptionPropertyFlag, by property_type, which is in the message's order.
static const uint32_t PROPERTY_FLAGS[] = {0x1, 0x80, 0x2, 0x4, 0x10, 0x8, 0x40, 0x20};

// ACE's DescriptionVectorFlag.
enum { HAS_ATTRIBUTES = 0x1, HAS_SKILLS = 0x2, HAS_SPELLS = 0x100, HAS_ENCHANTMENTS = 0x200 };

// ACE's EnchantmentMask.
enum { GROUP_MULTIPLYING = 0x1, GROUP_ADDING = 0x2, GROUP_VITAE = 0x4, GROUP_COOLDOWNS = 0x8 };

// ACE's CharacterOptionDataFlag.
enum {
    HAS_SHORTCUTS = 0x1,
    HAS_5_SPELL_BARS = 0x4,
    HAS_COMPONENTS = 0x8,
    HAS_7_SPELL_BARS = 0x10,
    HAS_SPELL_FILTERS = 0x20,
    HAS_SECOND_OPTIONS = 0x40,
    HAS_8_SPELL_BARS = 0x400,
};

// When reading, makes room for `more` zeroed items of at least `least` bytes each at the end of a list.
static void *extend(codec *c, const void *items, size_t *count, size_t size, size_t more, size_t least) {
    more = reader_bound(&c->in, more, least);
    if (*count + more > LIST_LIMIT) {
        c->refusal = "too many entries";
        more = 0;
    }
    void *longer = arena_take(c->memory, *count + more, size);
    if (*count) memcpy(longer, items, *count * size);
    *count += more;
    return longer;
}
#define EXTEND(c, list, more, least)                                                                         \
    ((list).items = extend(c, (list).items, &(list).count, sizeof *(list).items, more, least))

// The header of a packed hash table. Returns its count.
static uint32_t code_table_count(codec *c, uint32_t count) {
    if (count > UINT16_MAX) c->refusal = "too many entries";
    code_u16(c, &count);
    code_u16(c, &(uint32_t){TABLE_BUCKETS});
    return count;
}

static void code_properties_of(codec *c, player_described_event *e, property_type type) {
    uint32_t count = 0;
    EACH (const object_property, p, e->properties) count += p->type == type;
    count = code_table_count(c, count);
    size_t first = c->out ? 0 : e->properties.count;
    if (!c->out) EXTEND(c, e->properties, count, 8);
    for (size_t i = first; i < e->properties.count; i++) {
        object_property *p = (object_property *)&e->properties.items[i];
        if (!c->out) p->type = type;
        if (p->type != type) continue;
        code_u32(c, &p->key);
        code_property_value(c, p);
    }
}

static void code_properties(codec *c, player_described_event *e) {
    uint32_t flags = 0;
    EACH (const object_property, p, e->properties) flags |= PROPERTY_FLAGS[p->type];
    flags = code_word(c, flags);
    code_word(c, WEENIE_TYPE_CREATURE);
    for (property_type type = 0; type < COUNT_OF(PROPERTY_FLAGS); type++)
        if (flags & PROPERTY_FLAGS[type]) code_properties_of(c, e, type);
}

static character_stat *find_stat(const player_described_event *e, character_stat wanted) {
    EACH (const character_stat, stat, e->stats)
        if (stat->kind == wanted.kind && stat->id == wanted.id) return (character_stat *)stat;
    return NULL;
}

// Six attributes and three vitals, each with a bit in a mask.
static void code_attributes(codec *c, player_described_event *e) {
    const struct {
        character_stat stat;
        uint32_t *current;
    } slots[] = {
        {.stat = {.kind = STAT_ATTRIBUTE, .id = ATTRIBUTE_ID_STRENGTH}},
        {.stat = {.kind = STAT_ATTRIBUTE, .id = ATTRIBUTE_ID_ENDURANCE}},
        {.stat = {.kind = STAT_ATTRIBUTE, .id = ATTRIBUTE_ID_QUICKNESS}},
        {.stat = {.kind = STAT_ATTRIBUTE, .id = ATTRIBUTE_ID_COORDINATION}},
        {.stat = {.kind = STAT_ATTRIBUTE, .id = ATTRIBUTE_ID_FOCUS}},
        {.stat = {.kind = STAT_ATTRIBUTE, .id = ATTRIBUTE_ID_SELF}},
        {.stat = {.kind = STAT_VITAL, .id = VITAL_ID_MAX_HEALTH}, .current = &e->health},
        {.stat = {.kind = STAT_VITAL, .id = VITAL_ID_MAX_STAMINA}, .current = &e->stamina},
        {.stat = {.kind = STAT_VITAL, .id = VITAL_ID_MAX_MANA}, .current = &e->mana},
    };
    uint32_t mask = 0;
    for (size_t i = 0; i < COUNT_OF(slots); i++)
        if (find_stat(e, slots[i].stat)) mask |= 1u << i;
    mask = code_word(c, mask);
    for (size_t i = 0; i < COUNT_OF(slots); i++) {
        if (!(mask & 1u << i)) continue;
        if (!c->out) {
            EXTEND(c, e->stats, 1, 12);
            if (c->in.bad) return;
            *(character_stat *)&e->stats.items[e->stats.count - 1] = slots[i].stat;
        }
        code_stat(c, find_stat(e, slots[i].stat));
        if (slots[i].current) code_u32(c, slots[i].current);
    }
}

static void code_skills(codec *c, player_described_event *e) {
    uint32_t count = 0;
    EACH (const character_stat, stat, e->stats) count += stat->kind == STAT_SKILL;
    count = code_table_count(c, count);
    size_t first = c->out ? 0 : e->stats.count;
    if (!c->out) EXTEND(c, e->stats, count, 32);
    for (size_t i = first; i < e->stats.count; i++) {
        character_stat *stat = (character_stat *)&e->stats.items[i];
        if (!c->out) stat->kind = STAT_SKILL;
        if (stat->kind != STAT_SKILL) continue;
        code_u32(c, &stat->id);
        code_stat(c, stat);
    }
}

static uint32_t group_of(const enchantment *e) {
    if (e->type & ENCHANTMENT_VITAE) return GROUP_VITAE;
    if (e->type & ENCHANTMENT_COOLDOWN) return GROUP_COOLDOWNS;
    return e->type & ENCHANTMENT_MULTIPLICATIVE ? GROUP_MULTIPLYING : GROUP_ADDING;
}

// The group of vitae has one member and no count.
static void code_enchantment_group(codec *c, player_described_event *e, uint32_t group) {
    uint32_t count = 0;
    EACH (const enchantment, one, e->enchantments) count += group_of(one) == group;
    count = group == GROUP_VITAE ? 1 : code_word(c, count);
    size_t first = c->out ? 0 : e->enchantments.count;
    if (!c->out) EXTEND(c, e->enchantments, count, ENCHANTMENT_LEAST_SIZE);
    for (size_t i = first; i < e->enchantments.count && count > 0; i++) {
        enchantment *one = (enchantment *)&e->enchantments.items[i];
        if (c->out && group_of(one) != group) continue;
        code_enchantment(c, one);
        count--;
    }
}

static void code_enchantments(codec *c, player_described_event *e) {
    static const uint32_t groups[] = {GROUP_MULTIPLYING, GROUP_ADDING, GROUP_COOLDOWNS, GROUP_VITAE};
    uint32_t mask = 0;
    EACH (const enchantment, one, e->enchantments) mask |= group_of(one);
    mask = code_word(c, mask);
    for (size_t i = 0; i < COUNT_OF(groups); i++)
        if (mask & groups[i]) code_enchantment_group(c, e, groups[i]);
}

static size_t spell_bar_count(uint32_t flags) {
    if (flags & HAS_5_SPELL_BARS) return 5;
    if (flags & HAS_7_SPELL_BARS) return 7;
    return flags & HAS_8_SPELL_BARS ? 8 : 1;
}

static void code_options(codec *c, option_bits *options) {
    uint32_t flags = code_word(c, HAS_8_SPELL_BARS | HAS_SPELL_FILTERS | HAS_SECOND_OPTIONS);
    code_u32(c, &options->first);
    if (flags & HAS_SHORTCUTS) code_skip(c, 12 * (size_t)code_word(c, 0));
    for (size_t bar = 0; bar < spell_bar_count(flags); bar++) code_skip(c, 4 * (size_t)code_word(c, 0));
    if (flags & HAS_COMPONENTS) code_skip(c, 8 * (size_t)code_table_count(c, 0));
    code_skip_flagged(c, flags, HAS_SPELL_FILTERS, 4);
    if (flags & HAS_SECOND_OPTIONS) code_u32(c, &options->second);
}

void code_player_description(codec *c, void *body) {
    player_described_event *e = body;
    code_properties(c, e);
    uint32_t flags =
        code_word(c, HAS_ATTRIBUTES | HAS_SKILLS | (e->enchantments.count ? HAS_ENCHANTMENTS : 0));
    code_word(c, true); // it has health
    if (flags & HAS_ATTRIBUTES) code_attributes(c, e);
    if (flags & HAS_SKILLS) code_skills(c, e);
    if (flags & HAS_SPELLS) code_skip(c, 8 * (size_t)code_table_count(c, 0));
    if (flags & HAS_ENCHANTMENTS) code_enchantments(c, e);
    code_options(c, &e->options);

    // The retail client's window settings may come next, and have no length, so reading stops here. The two
    // lists after them, of what is carried and worn, are written empty: each item's ObjectCreate says as
    // much.
    if (c->out) code_skip(c, 8);
}
