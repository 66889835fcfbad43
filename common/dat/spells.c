#include "common/dat/spells.h"

#include <stdlib.h>

#include "common/base/text.h"
#include "common/dat/input.h"

// ACE's SpellType: the kinds that have fields of their own.
enum { KIND_ENCHANTMENT = 1, KIND_PORTAL_SUMMON = 7, KIND_FELLOW_ENCHANTMENT = 12 };

// Padded text in which the two halves of each byte have changed places.
static void read_obfuscated_text(dat_input *in, const char **out) {
    size_t length = reader_u16(&in->r);
    const uint8_t *stored = reader_bytes(&in->r, length);
    reader_bytes(&in->r, -in->r.at & 3);
    *out = "";
    if (!stored || length == 0) return;
    uint8_t *plain = memory_allocate(length, 1);
    for (size_t i = 0; i < length; i++) plain[i] = (uint8_t)(stored[i] << 4 | stored[i] >> 4);
    *out = text_from_cp1252(in->memory, plain, length);
    free(plain);
}

static void read_spell(dat_input *in, dat_spell *spell) {
    spell->id = reader_u32(&in->r);
    read_obfuscated_text(in, &spell->name);
    read_obfuscated_text(in, &spell->description);
    spell->school = reader_u32(&in->r);
    spell->icon = reader_u32(&in->r);
    spell->category = reader_u32(&in->r);
    dat_skip(in, 8, 4); // flags, mana, range, power and what a cast uses up
    uint32_t kind = reader_u32(&in->r);
    dat_skip(in, 1, 4); // the id again
    if (kind == KIND_ENCHANTMENT || kind == KIND_FELLOW_ENCHANTMENT) dat_skip(in, 1, 16);
    if (kind == KIND_PORTAL_SUMMON) dat_skip(in, 1, 8);
    dat_skip(in, 17, 4); // components, effects, recovery and targets
}

// For each equipment set, the spells that each number of its pieces gives.
static void skip_spell_sets(dat_input *in) {
    uint32_t sets = dat_read_packed_table_count(in, NULL);
    for (uint32_t set = 0; set < sets && !in->r.bad; set++) {
        dat_skip(in, 1, 4);
        uint32_t tiers = dat_read_packed_table_count(in, NULL);
        for (uint32_t tier = 0; tier < tiers && !in->r.bad; tier++) {
            dat_skip(in, 1, 4);
            dat_skip(in, reader_u32(&in->r), 4);
        }
    }
}

static void decode_spells(dat_input *in, void *out) {
    dat_spell_table *table = out;
    READ_LIST(in, *table, dat_read_packed_table_count(in, NULL), read_spell);
    SORT_BY_KEY(*table);
    skip_spell_sets(in);
}

const dat_format dat_spells_format = {"SpellTable", DAT_SPELL_TABLE_ID, DAT_SPELL_TABLE_ID,
                                      sizeof(dat_spell_table), decode_spells};

const dat_spell_table *dat_get_spells(dat_set *set, failure *why) {
    return dat_set_decoded(set, &dat_spells_format, DAT_SPELL_TABLE_ID, why);
}

const dat_spell *dat_spell_find(const dat_spell_table *table, uint32_t id) {
    return table ? FIND_BY_KEY(*table, id) : NULL;
}
