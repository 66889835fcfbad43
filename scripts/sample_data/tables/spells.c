// A small spell table, in our own words.
#include "scripts/sample_data/tables/tables.h"
#include "scripts/sample_data/world/sites.h"
#include "scripts/sample_data/writer/encode.h"

enum { SPELL_TABLE_ID = 0x0E00000E, BUCKETS = 64, COMPONENTS = 8 };
enum { LIFE_MAGIC = 2, CREATURE_MAGIC = 4 };
enum { ENCHANTMENT = 1, BOOST = 3 };
enum { BENEFICIAL = 4, ON_SELF = 8, BUFF = BENEFICIAL | ON_SELF };

static const struct spell {
    uint32_t id;
    const char *name, *description;
    uint32_t school, icon, category, flags, mana;
    double seconds; // 0: it acts at once; negative: it does not run out
} spells[] = {
    // clang-format off
    {SAMPLE_SPELL_STRENGTH, "Ox's Shoulders", "You are 10 points stronger.",
     CREATURE_MAGIC, ICON_BLESSING, 1, BUFF, 15, 1800},
    {SAMPLE_SPELL_HEAL, "Mend", "Closes your lesser wounds.",
     LIFE_MAGIC, ICON_HEALING_KIT, 79, BUFF, 15, 0},
    {SAMPLE_SPELL_ARMOR, "Oakskin", "Your skin turns blows as 20 points of armour would.",
     LIFE_MAGIC, ICON_WARD, 115, BUFF, 15, 1800},
    {SAMPLE_SPELL_VITAE, "Vitae", "Death has weakened you. Earn experience to recover.",
     CREATURE_MAGIC, ICON_VITAE, 204, 0, 0, -1},
    {SAMPLE_SPELL_RUN, "Hare's Heels", "Your Run skill is 10 points higher.",
     CREATURE_MAGIC, ICON_BOOTS, 77, BUFF, 15, 1800},
    {SAMPLE_SPELL_ENDURANCE, "Second Wind", "Your endurance is 10 points higher.",
     CREATURE_MAGIC, ICON_BLESSING, 3, BUFF, 15, 1800},
    // clang-format on
};

// Padded text, with the halves of each byte swapped.
static void put_obscured_text(buffer *b, const char *text) {
    size_t first = b->size + sizeof(uint16_t);
    encode_padded_text(b, text);
    for (size_t i = first; i < b->size; i++) b->data[i] = (uint8_t)(b->data[i] << 4 | b->data[i] >> 4);
}

static void put_spell(buffer *b, const struct spell *s, uint32_t display_order) {
    bool lasts = s->seconds != 0;
    buffer_add_u32(b, s->id);
    put_obscured_text(b, s->name);
    put_obscured_text(b, s->description);
    ENCODE_U32S(b, s->school, s->icon, s->category, s->flags, s->mana);
    ENCODE_U32S(b, 0, 0, 1, 0, 0, 0); // no range, a power of 1, and no components to vary or burn
    ENCODE_U32S(b, lasts ? ENCHANTMENT : BOOST, s->id);
    if (lasts) {
        buffer_add_f64(b, s->seconds);
        ENCODE_F32S(b, 0, 0); // it does not fade
    }
    buffer_add_zeros(b, COMPONENTS * sizeof(uint32_t));
    ENCODE_U32S(b, 0, 0, 0, 0, 0, 0); // no effects to show, and no time to recover
    ENCODE_U32S(b, display_order, 0, 0);
}

void tables_add_spells(archive *portal) {
    buffer file = archive_begin_file(SPELL_TABLE_ID);
    encode_packed_table_header(&file, COUNT_OF(spells), BUCKETS);
    for (uint32_t i = 0; i < COUNT_OF(spells); i++) put_spell(&file, &spells[i], i);
    encode_packed_table_header(&file, 0, BUCKETS); // no equipment sets
    archive_end_file(portal, &file);
}
