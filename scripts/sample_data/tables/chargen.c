// The creation table: retail's heritages, templates and towns, with the sample figures.
#include "common/dat/chargen.h"
#include "scripts/sample_data/people/people.h"
#include "scripts/sample_data/tables/tables.h"
#include "scripts/sample_data/writer/encode.h"

enum { HOLTBURG, SHOUSHI, YARAQ, SANAMAR, OLTHOI_LAIR };
enum { ARCANE_LORE = 14, MAX_SKILLS = 6 };

static const struct {
    const char *name;
    uint32_t cell;
} start_areas[] = {
    {"Holtburg", 0x860201AD}, {"Shoushi", 0x7F0301AD},    {"Yaraq", 0x8C0401AD},
    {"Sanamar", 0x720201AD},  {"OlthoiLair", 0xE6D3001E},
};

typedef struct {
    const char *name;
    uint32_t attributes[6]; // strength, endurance, coordination, quickness, focus, self
    uint32_t trained[MAX_SKILLS], specialized[MAX_SKILLS]; // each ends at a 0
} profession;

static const profession professions[] = {
    {"Adventurer", {10, 10, 10, 10, 10, 10}},
    {"Bow Hunter", {40, 30, 100, 100, 50, 10}, {32, 48}, {47, 46, 14, 6}},
    {"Swashbuckler", {100, 40, 100, 50, 20, 20}, {32, 21}, {14, 6, 44, 49}},
    {"Life Caster", {40, 50, 10, 30, 100, 100}, {34, 31, 16}, {14, 33}},
    {"War Mage", {50, 40, 10, 30, 100, 100}, {33}, {16, 34}},
    {"Wayfarer", {30, 30, 100, 100, 60, 10}, {6, 23, 21, 47, 32}, {46, 52, 49}},
    {"Soldier", {100, 60, 100, 50, 10, 10}, {47, 21}, {44, 48, 6, 52}},
};
static const profession ripper = {"Ripper", {10, 10, 10, 10, 10, 10}};

// By id, from 1.
static const struct heritage {
    const char *name;
    uint32_t home, attribute_credits, skill_credits;
    const profession *only_profession; // NULL: all of them
} heritages[HERITAGE_COUNT] = {
    {"Aluvian", HOLTBURG, 330, 52},
    {"Gharu'ndim", YARAQ, 330, 52},
    {"Sho", SHOUSHI, 330, 52},
    {"Viamontian", SANAMAR, 330, 52},
    {"Umbraen", HOLTBURG, 330, 52},
    {"Gear", YARAQ, 330, 52},
    {"Tumerok", HOLTBURG, 330, 52},
    {"Lugian", HOLTBURG, 330, 52},
    {"Empyrean", HOLTBURG, 330, 52},
    {"Penumbraen", HOLTBURG, 330, 52},
    {"Undead", HOLTBURG, 330, 52},
    {"Olthoi", OLTHOI_LAIR, 60, 68, &ripper},
    {"OlthoiAcid", OLTHOI_LAIR, 330, 52, &professions[0]},
};

static void put_skills(buffer *b, const uint32_t *skills) {
    size_t count = 0;
    while (skills[count]) count++;
    encode_words(b, skills, count);
}

static void put_professions(buffer *b, const profession *list, size_t count) {
    encode_count(b, count);
    for (const profession *p = list; p < list + count; p++) {
        encode_text(b, p->name);
        ENCODE_U32S(b, 0, 1); // no icon, and the first title
        buffer_add(b, p->attributes, sizeof p->attributes);
        put_skills(b, p->trained);
        put_skills(b, p->specialized);
    }
}

static void put_homes(buffer *b, uint32_t home) {
    encode_words(b, &home, 1);
    counted_buffer others = {0};
    for (uint32_t town = HOLTBURG; town <= SANAMAR && home != OLTHOI_LAIR; town++)
        if (town != home) buffer_add_u32(counted_buffer_next(&others), town);
    encode_counted(b, &others);
}

static void put_heritage(buffer *b, uint32_t id, people *looks) {
    const struct heritage *h = &heritages[id - 1];
    buffer_add_u32(b, id);
    encode_text(b, h->name);
    ENCODE_U32S(b, 0, people_setup(looks, id), people_backdrop(looks, id)); // no icon
    ENCODE_U32S(b, h->attribute_credits, h->skill_credits);
    put_homes(b, h->home);
    encode_count(b, 1);
    ENCODE_U32S(b, ARCANE_LORE, 0, 2);
    if (h->only_profession)
        put_professions(b, h->only_profession, 1);
    else
        put_professions(b, professions, COUNT_OF(professions));
    people_put_genders(looks, id, b);
}

void tables_add_chargen(archive *portal) {
    buffer file = archive_begin_file(DAT_CHARGEN_ID);
    buffer_add_u32(&file, DAT_CHARGEN_ID);
    encode_count(&file, COUNT_OF(start_areas));
    for (size_t i = 0; i < COUNT_OF(start_areas); i++) {
        encode_text(&file, start_areas[i].name);
        encode_count(&file, 1);
        encode_position(&file, start_areas[i].cell, 12.32f, -28.482f, 0.005f);
    }
    people *looks = people_make(portal);
    encode_table_header(&file, COUNT_OF(heritages));
    for (uint32_t id = 1; id <= COUNT_OF(heritages); id++) put_heritage(&file, id, looks);
    people_finish(looks);
    archive_end_file(portal, &file);
}
