#include "common/world/blend.h"

// Corners run counter-clockwise from the south-west. A code is a set of them, with bit c for corner c.
enum { CORNERS = 4, ALL_CORNERS = 15 };

typedef struct {
    const dat_region *region;
    unsigned types[CORNERS];
    unsigned roads; // a code
    double chance;  // from 0 to 1: picks among masks
    square_blend blend;
} square;

static unsigned turned(unsigned code) { return (code << 1 | code >> 3) & ALL_CORNERS; }

static const dat_ground *ground_of(const dat_region *region, unsigned type) {
    EACH (const dat_ground, ground, region->textures) {
        if (ground->type == type) return ground;
    }
    return region->textures.count ? region->textures.items : NULL;
}

// Takes the first mask that can be turned to fit, going round from the one that chance picks.
static void add_overlay(square *s, unsigned type, unsigned code, dat_masks masks) {
    size_t pick = (size_t)((double)masks.count * s->chance);
    for (size_t tried = 0; tried < masks.count; tried++) {
        const dat_mask *mask = &masks.items[(pick + tried) % masks.count];
        unsigned covered = mask->code;
        for (int turns = 0; turns < CORNERS; turns++) {
            if (covered == code) {
                s->blend.overlays[s->blend.count] = (blend_overlay){
                    .ground = ground_of(s->region, type), .mask = mask->texture, .turns = turns};
                s->blend.count++;
                return;
            }
            covered = turned(covered);
        }
    }
}

static unsigned base_type(const square *s) {
    for (int c = 0; c < CORNERS; c++)
        for (int other = c + 1; other < CORNERS; other++)
            if (s->types[c] == s->types[other]) return s->types[c];
    return s->types[0];
}

// The last corner and the first never make a side.
static void add_terrain(square *s, unsigned base) {
    unsigned others = 0;
    for (int c = 0; c < CORNERS; c++) others |= (unsigned)(s->types[c] != base) << c;
    for (int c = 0; c + 1 < CORNERS; c++) {
        if (others != 3u << c || s->types[c] != s->types[c + 1]) continue;
        add_overlay(s, s->types[c], others, s->region->sides);
        return;
    }
    for (int c = 0; c < CORNERS; c++)
        if (others >> c & 1) add_overlay(s, s->types[c], 1u << c, s->region->corners);
}

// A road on three corners is two sides.
static void add_roads(square *s) {
    static const unsigned sides[ALL_CORNERS][2] = {
        [7] = {3, 6}, [11] = {9, 3}, [13] = {9, 12}, [14] = {6, 12}};
    const unsigned *pair = sides[s->roads];
    if (s->roads) add_overlay(s, DAT_ROAD_TYPE, pair[0] ? pair[0] : s->roads, s->region->roads);
    if (pair[1]) add_overlay(s, DAT_ROAD_TYPE, pair[1], s->region->roads);
}

square_blend blend_of_square(const world_terrain *t, int i, int j) {
    static const int east[CORNERS] = {0, 1, 1, 0}, north[CORNERS] = {0, 0, 1, 1};
    square s = {.region = t->region};
    uint32_t key = 1u << 28;
    for (int c = 0; c < CORNERS; c++) {
        uint16_t word = t->land->terrain[DAT_LANDBLOCK_SIDE * (i + east[c]) + j + north[c]];
        s.types[c] = dat_terrain_type(word);
        s.roads |= (unsigned)(dat_terrain_road(word) != 0) << c;
        key += (dat_terrain_road(word) << (26 - 2 * c)) + (s.types[c] << (15 - 5 * c));
    }
    s.chance = (uint32_t)(key * 0x523AA99Eu - 0x51C9E74Au) / 4294967296.0;

    unsigned base = s.roads == ALL_CORNERS ? DAT_ROAD_TYPE : base_type(&s);
    s.blend.base = ground_of(t->region, base);
    if (!s.blend.base || base == DAT_ROAD_TYPE) return s.blend;
    add_terrain(&s, base);
    add_roads(&s);
    return s.blend;
}
