// Builds every garment's meshes for both sexes, and writes its ClothingTable with its dyes.
#include "scripts/sample_data/people/clothes.h"

#include "common/base/memory.h"
#include "scripts/sample_data/people/garments.h"

enum { CLOTHING_KIND = 0x10000000, BUCKETS = 32 };

// A client sends a colour as its key. Every key is larger than any swatch's index, so a client that sends the
// index instead is caught.
static const struct dye {
    uint32_t key, color, trim, families;
} dyes[] = {
    {33, 0x9E2B30, 0xE6C070, BRIGHT},          // crimson
    {66, 0x2F5C9E, 0xE8DEC6, BRIGHT},          // woad
    {35, 0x3C7244, 0xD9C48A, BRIGHT | EARTHY}, // forest
    {68, 0xD49A32, 0x6A3424, BRIGHT},          // saffron
    {37, 0x64408C, 0xE0B85C, BRIGHT},          // violet
    {70, 0x23818A, 0xF0DCA8, BRIGHT},          // teal
    {39, 0xB4572C, 0xEED9B0, BRIGHT | EARTHY}, // rust
    {72, 0xE4DCC8, 0x9E2B30, BRIGHT},          // bleached
    {41, 0x3A3A46, 0xB8A070, BRIGHT | EARTHY}, // charcoal
    {74, 0x74492A, 0xC09A62, EARTHY},          // walnut
    {43, 0xB08E5E, 0x60402A, EARTHY},          // tan
    {76, 0x64293A, 0xB88E62, EARTHY},          // wine
    {45, 0x2E3E62, 0xA8B0BC, EARTHY},          // navy
    {78, 0x787C84, 0x3A3A46, EARTHY},          // slate
};

static void put_base(buffer *b, uint32_t setup, const uint32_t meshes[PART_COUNT]) {
    counted_buffer effects = {0};
    for (part p = 0; p < PART_COUNT; p++)
        if (meshes[p]) ENCODE_U32S(counted_buffer_next(&effects), p, meshes[p], 0); // no textures change
    buffer_add_u32(b, setup);
    encode_list(b, &effects);
}

static void put_dyes(buffer *b, dye_family family, material cloth, const uint32_t *palsets) {
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(dyes); i++) count += (dyes[i].families & family) != 0;
    encode_packed_table_header(b, count, BUCKETS);
    for (size_t i = 0; i < COUNT_OF(dyes); i++) // no icon, and one effect on one range
        if (dyes[i].families & family)
            ENCODE_U32S(b, dyes[i].key, 0, 1, 1, materials_first_palette_index(cloth), DYE_RANGE, palsets[i]);
}

static uint32_t write_clothing_table(material_set *materials, const garment *g, material cloth,
                                     const wearer *wearers, size_t count, const uint32_t *palsets) {
    uint32_t meshes[SEX_COUNT][PART_COUNT] = {0};
    body_write_pieces(materials, MAN, g->pieces, g->extras, meshes[MAN]);
    if (cloth != HAT) body_write_pieces(materials, WOMAN, g->pieces, g->extras, meshes[WOMAN]);

    buffer file = archive_begin_file(archive_new_id(materials->portal, CLOTHING_KIND));
    encode_packed_table_header(&file, count, BUCKETS);
    for (size_t i = 0; i < count; i++)
        put_base(&file, wearers[i].setup, meshes[cloth == HAT ? MAN : wearers[i].sex]);
    put_dyes(&file, g->dyes, cloth, palsets);
    return archive_end_file(materials->portal, &file);
}

void clothes_write(material_set *materials, const wearer *wearers, size_t count, buffer *lists) {
    static const struct {
        const garment *garments;
        material cloth;
    } kinds[] = {{hats, HAT}, {shirts, SHIRT}, {trousers, TROUSERS}, {footwear, SHOES}};

    uint32_t palsets[COUNT_OF(dyes)], keys[COUNT_OF(dyes)];
    for (size_t i = 0; i < COUNT_OF(dyes); i++) {
        keys[i] = dyes[i].key;
        palsets[i] = materials_add_dye(materials, dyes[i].color, dyes[i].trim);
    }
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        counted_buffer gear = {0};
        for (const garment *g = kinds[i].garments; g->name; g++) {
            buffer *b = counted_buffer_next(&gear);
            encode_text(b, g->name);
            uint32_t clothing_table =
                write_clothing_table(materials, g, kinds[i].cloth, wearers, count, palsets);
            ENCODE_U32S(b, clothing_table, g->item_class);
        }
        encode_counted(lists, &gear);
    }
    encode_words(lists, keys, COUNT_OF(keys));
}
