// The islands. Places are in metres from the south-west corner of the village's landblock.
#include "scripts/sample_data/world/land.h"

#include "scripts/sample_data/world/noise.h"
#include "scripts/sample_data/world/sites.h"
#include "scripts/sample_data/writer/image.h"

enum { SQUARE = 24, BLOCK = 192, SEA_LEVEL = 20 };

typedef struct {
    float x, y;
} point;

// The corner of a landblock, and of a square.
#define EAST(block) ((((block) >> 8) - (SITES_VILLAGE >> 8)) * BLOCK)
#define NORTH(block) ((((block)&255) - (SITES_VILLAGE & 255)) * BLOCK)
#define CORNER(block, square)                                                                                \
    { EAST(block) + (((square)-1) >> 3) * SQUARE, NORTH(block) + (((square)-1) & 7) * SQUARE }

// Level ground, with no scenery. Each has land around it.
static const struct clearing {
    point corner;
    float width, depth, level;
} clearings[] = {
    {{48, 48}, 72, 72, SEA_LEVEL}, // Little Arwic
    {CORNER(SITES_HILL, 0x1C), 24, 24, 64},
    {CORNER(SITES_HAMLET, 0x04), 72, 72, 30},
    // The other contacts of the contract table.
    {CORNER(0xC4A8, 0x21), 24, 24, 24},
    {CORNER(0xC8AB, 0x0C), 24, 24, 36},
    {CORNER(0xC5A7, 0x3A), 24, 24, 22},
    {CORNER(0xB2C1, 0x19), 24, 24, 40},
    {CORNER(0xD255, 0x22), 24, 24, 22},
    {CORNER(0xA9B4, 0x19), 24, 24, 28},
    {CORNER(0x2B9D, 0x14), 24, 24, 24},
    {CORNER(0x7D64, 0x0D), 24, 24, 22},
    {CORNER(0xE04C, 0x11), 24, 24, 32},
    {CORNER(0x33D9, 0x15), 24, 24, 22},
};

#define CLEARING_SHORE 130.0f // how far land reaches from a clearing

typedef struct {
    point center;
    float radius;
    float height; // of a hill
} disc;

static const disc lands[] = {{{100, 260}, 330}, {{-190, 10}, 220},
                             {{340, 330}, 210}, {{-130, -240}, 150},
                             {{330, 40}, 170},  {{EAST(SITES_HAMLET) + 150, NORTH(SITES_HAMLET) + 220}, 230}};
static const disc waters[] = {{{96, -40}, 78}, {{140, -150}, 115}, {{54, 160}, 22}};
static const disc hills[] = {{{276, 84}, 170, 34},
                             {{70, 400}, 200, 84},
                             {{-210, 40}, 130, 26},
                             {{168, 192}, 80, 10},
                             {{EAST(SITES_HAMLET) + 190, NORTH(SITES_HAMLET) + 250}, 150, 56}};

// The crest of a ridge west of the village, whose sides are too steep to climb, from vertex to vertex.
static const struct {
    point at;
    float height; // above the land around
} crest[] = {{{-48, 120}, 12}, {{-72, 144}, 32}, {{-72, 168}, 44},  {{-96, 168}, 34}, {{-72, 192}, 36},
             {{-96, 192}, 54}, {{-96, 216}, 42}, {{-120, 216}, 32}, {{-96, 240}, 60}, {{-72, 240}, 34},
             {{-72, 264}, 48}, {{-96, 264}, 36}, {{-72, 288}, 38},  {{-48, 288}, 30}, {{-48, 312}, 22}};

// Each runs straight or diagonally from vertex to vertex.
static const point roads[][2] = {
    {{96, 48}, {96, 168}},
    {{96, 168}, {192, 264}},
    {{192, 264}, {240, 264}},
    {{240, 264}, {408, 432}},
    {{-96, 72}, {264, 72}},
    {{-96, 72}, {-96, -24}},
    {{-96, -24}, {-264, -192}},
    {{-96, -24}, {-96, -264}},
    {{-96, -264}, {-24, -336}},
    {{EAST(SITES_HAMLET) + 24, NORTH(SITES_HAMLET) + 48},
     {EAST(SITES_HAMLET) + 24, NORTH(SITES_HAMLET) + 192}},
};

static float distance(point a, point b) { return hypotf(a.x - b.x, a.y - b.y); }

static float distance_to_clearing(const struct clearing *c, point p) {
    return distance(p, (point){glm_clamp(p.x, c->corner.x, c->corner.x + c->width),
                               glm_clamp(p.y, c->corner.y, c->corner.y + c->depth)});
}

static const struct clearing *nearest_clearing(point p) {
    const struct clearing *nearest = clearings;
    for (const struct clearing *c = clearings; c < clearings + COUNT_OF(clearings); c++)
        if (distance_to_clearing(c, p) < distance_to_clearing(nearest, p)) nearest = c;
    return nearest;
}

// From 0 to 1, with bumps about `size` metres across.
static float rolling(point p, int size) {
    const int repeat = 8000;
    return noise_clouds(p.x / (float)repeat, p.y / (float)repeat, repeat / size);
}

// How far inland a point is by the plain outlines; negative at sea.
static float within_outline(point p) {
    float inland = CLEARING_SHORE - distance_to_clearing(nearest_clearing(p), p);
    for (const disc *d = lands; d < lands + COUNT_OF(lands); d++)
        inland = fmaxf(inland, d->radius - distance(p, d->center));
    return inland;
}

// The same, with a ragged coast, the bay and the pond.
static float inland_at(point p) {
    float inland = within_outline(p) + 150 * (rolling(p, 170) - 0.5f);
    for (const disc *d = waters; d < waters + COUNT_OF(waters); d++)
        inland = fminf(inland, distance(p, d->center) - d->radius);
    return inland;
}

// In whole steps of 2 m, as a landblock holds it.
static float height_at(point p) {
    float rise = 16 * rolling(p, 130);
    for (const disc *d = hills; d < hills + COUNT_OF(hills); d++)
        rise += d->height * smoothstep(d->radius, 0, distance(p, d->center)) * (0.7f + 0.6f * rolling(p, 90));
    float height = SEA_LEVEL + rise * smoothstep(SQUARE, 120, inland_at(p));
    const struct clearing *c = nearest_clearing(p);
    float margin = c->level == SEA_LEVEL ? SQUARE : 0; // the village's outskirts are level too
    height = lerp(c->level, height, smoothstep(margin, 80, distance_to_clearing(c, p)));
    for (size_t i = 0; i < COUNT_OF(crest); i++)
        if (distance(p, crest[i].at) < 1) height += crest[i].height;
    return 2 * roundf(height / 2);
}

static bool on_road(point p) {
    for (size_t i = 0; i < COUNT_OF(roads); i++)
        if (distance(roads[i][0], p) + distance(p, roads[i][1]) < distance(roads[i][0], roads[i][1]) + 0.01f)
            return true;
    return false;
}

static uint16_t terrain_at(point p, float height) {
    float inland = inland_at(p), fall = 0;
    if (inland < 0)
        return cells_terrain_word(false, inland < -50 ? LAND_DEEP_WATER : LAND_SHALLOWS, LAND_BARE);
    const point neighbours[] = {
        {p.x - SQUARE, p.y}, {p.x + SQUARE, p.y}, {p.x, p.y - SQUARE}, {p.x, p.y + SQUARE}};
    for (size_t i = 0; i < COUNT_OF(neighbours); i++)
        fall = fmaxf(fall, fabsf(height - height_at(neighbours[i])));

    float from_clearing = distance_to_clearing(nearest_clearing(p), p);
    uint32_t type = rolling(p, 110) > 0.53f ? LAND_FOREST : LAND_MEADOW;
    if (height > 62) type = LAND_HEATH;
    if (height > 92 || fall > 24) type = LAND_CRAG;
    if (from_clearing <= SQUARE) type = LAND_LAWN;
    if (inland < 16) type = LAND_SAND;
    uint32_t slot = height > 44 ? LAND_UPLAND : LAND_LOWLAND;
    return cells_terrain_word(on_road(p), type, from_clearing == 0 ? LAND_BARE : slot);
}

static point vertex_of(uint32_t block, int i, int j) {
    return (point){(float)(EAST((int)block) + i * SQUARE), (float)(NORTH((int)block) + j * SQUARE)};
}

bool land_has_block(uint32_t block) {
    const float sea = 2.2f * BLOCK; // enough for a ring of landblocks that are all water
    point middle = vertex_of(block, 4, 4);
    for (const struct clearing *c = clearings; c < clearings + COUNT_OF(clearings); c++)
        if (fabsf(c->corner.x - middle.x) < 6 * BLOCK && fabsf(c->corner.y - middle.y) < 6 * BLOCK)
            return within_outline(middle) > -sea;
    return false;
}

landblock_spec land_block(uint32_t block) {
    landblock_spec land = {0};
    for (int i = 0; i < CELLS_VERTICES; i++) {
        for (int j = 0; j < CELLS_VERTICES; j++) {
            point p = vertex_of(block, i, j);
            float height = height_at(p);
            land.heights[i][j] = (uint8_t)(height / 2);
            land.terrain[i][j] = terrain_at(p, height);
        }
    }
    return land;
}

float land_height_of(uint32_t cell) {
    int square = (int)(cell & 0xFFFF) - 1;
    return height_at(vertex_of(cell >> 16, square / 8, square % 8));
}
