#include "uiproc/map/land.h"

#include <stdlib.h>

#include "common/dat/set.h"
#include "uiproc/map/palette.h"

enum { SIDE = WORLD_BLOCKS * WORLD_SQUARES + 1 };

// A vertex has its height's byte, and above that its cover: the road and type of its terrain word, and a
// flag.
enum { COVER_TERRAIN = 0x7F, COVER_KNOWN = 0x80, COVERS = 256, TERRAIN_TYPES = 32 };

enum { SW, SE, NW, NE, CORNERS };

// In metres to a pixel. From here on a pixel is the mean of several vertices.
static const double AVERAGED_SCALE = 16;
// In metres to a unit. Contours and steep ground fade in from here.
static const float DETAILED_SCALE = 4;

static const float SQUARE = WORLD_SQUARE_SIZE, CONTOUR_METRES = 10;

typedef enum { BLOCK_UNREAD, BLOCK_READ, BLOCK_ABSENT, BLOCK_DAMAGED } block_status;

struct map_land {
    world *world;
    const float *heights;
    map_rgb colors[TERRAIN_TYPES];
    bool wet[TERRAIN_TYPES];
    uint64_t far_colors[COVERS]; // 16 bits a channel, so that they can be summed at once
    uint8_t blocks[WORLD_BLOCKS][WORLD_BLOCKS];
    uint16_t vertices[SIDE][SIDE]; // by east, then north
};

static map_rgb toned(dat_argb argb) {
    map_rgb given = rgb_of(argb << 8);
    float grey = 0.3f * given.r + 0.55f * given.g + 0.15f * given.b;
    map_rgb muted = rgb_mix(given, (map_rgb){grey, grey, grey}, 0.18f);
    return rgb_scaled(rgb_mix(muted, rgb_of(MAP_COLOR_EARTH), 0.22f), 0.88f);
}

map_land *map_land_new(world *w) {
    map_land *land = memory_allocate(1, sizeof *land);
    const dat_region *region = world_region(w);
    land->world = w;
    land->heights = region->heights;
    for (unsigned type = 0; type < TERRAIN_TYPES; type++) {
        bool listed = type < region->terrain_types.count;
        land->wet[type] = terrain_type_is_water(type);
        land->colors[type] =
            listed ? toned(region->terrain_types.items[type].color) : rgb_of(MAP_COLOR_EARTH);
        if (land->wet[type]) land->colors[type] = rgb_of(MAP_COLOR_DEEPS);
    }
    for (uint16_t cover = 0; cover < (uint16_t)COVERS; cover++) {
        map_rgb c = dat_terrain_road(cover) ? rgb_of(MAP_COLOR_ROAD) : land->colors[dat_terrain_type(cover)];
        if (!(cover & COVER_KNOWN)) c = rgb_of(MAP_COLOR_DEEPS);
        land->far_colors[cover] = (uint64_t)c.r << 32 | (uint64_t)c.g << 16 | (uint64_t)c.b;
    }
    return land;
}

void map_land_free(map_land *land) { free(land); }

static bool has_block(world *w, int x, int y) {
    return !dat_set_lacks_cell_file(world_dats(w), world_block_at(x, y) | DAT_LANDBLOCK);
}

static void read_block(map_land *land, int x, int y, arena *scratch) {
    const dat_landblock *block =
        dat_read_landblock(world_dats(land->world), world_block_at(x, y), scratch, NULL);
    if (!block) {
        land->blocks[x][y] = has_block(land->world, x, y) ? BLOCK_DAMAGED : BLOCK_ABSENT;
        return;
    }
    land->blocks[x][y] = BLOCK_READ;
    uint16_t vertices[DAT_LANDBLOCK_VERTICES];
    for (size_t k = 0; k < DAT_LANDBLOCK_VERTICES; k++)
        vertices[k] = (uint16_t)(((block->terrain[k] & COVER_TERRAIN) | COVER_KNOWN) << 8 | block->height[k]);
    for (size_t i = 0; i < DAT_LANDBLOCK_SIDE; i++)
        memcpy(&land->vertices[(size_t)x * WORLD_SQUARES + i][(size_t)y * WORLD_SQUARES],
               &vertices[i * DAT_LANDBLOCK_SIDE], DAT_LANDBLOCK_SIDE * sizeof *vertices);
}

static int block_along(double metres) {
    return (int)fmin(fmax(metres / WORLD_BLOCK_SIZE, 0), WORLD_BLOCKS - 1);
}

static void read_blocks_in_view(map_land *land, const map_canvas *c) {
    world_box box = box_grown(map_box_in_view(&c->view, canvas_area(c)), WORLD_BLOCK_SIZE);
    int south = block_along(box.min.y), north = block_along(box.max.y), east = block_along(box.max.x);
    arena scratch = {0};
    for (int x = block_along(box.min.x); x <= east && !*c->abandoned; x++) {
        for (int y = south; y <= north; y++) {
            if (land->blocks[x][y] != BLOCK_UNREAD) continue;
            read_block(land, x, y, &scratch);
            arena_reset(&scratch);
        }
    }
    arena_free(&scratch);
}

static uint16_t cover_at(const map_land *land, int i, int j) { return land->vertices[i][j] >> 8; }
static float height_at(const map_land *land, int i, int j) {
    return land->heights[land->vertices[i][j] & 0xFF];
}

static float height_or(const map_land *land, int i, int j, float otherwise) {
    bool known = i >= 0 && j >= 0 && i < SIDE && j < SIDE && cover_at(land, i, j) & COVER_KNOWN;
    return known ? height_at(land, i, j) : otherwise;
}

// From the slope between the vertices `reach` away on each side.
static float light_at(const map_land *land, int i, int j, int reach, float exaggeration) {
    float here = height_at(land, i, j), per_metre = exaggeration / (2 * (float)reach * SQUARE);
    float east = height_or(land, i + reach, j, here) - height_or(land, i - reach, j, here);
    float north = height_or(land, i, j + reach, here) - height_or(land, i, j - reach, here);
    return canvas_light(east * per_metre, north * per_metre);
}

static map_rgb far_color(const map_land *land, int i, int j, int side, float exaggeration) {
    int back = side / 2 - 1;
    int west = (int)canvas_clamp((float)(i - back), 0, (float)(SIDE - side));
    int south = (int)canvas_clamp((float)(j - back), 0, (float)(SIDE - side));
    uint64_t sum = 0;
    for (int x = west; x < west + side; x++)
        for (int y = south; y < south + side; y++) sum += land->far_colors[cover_at(land, x, y)];
    map_rgb total = {(float)(uint16_t)(sum >> 32), (float)(uint16_t)(sum >> 16), (float)(uint16_t)sum};
    bool wet = land->wet[dat_terrain_type(cover_at(land, i, j))];
    float light = wet ? 1 : light_at(land, i, j, side / 2, exaggeration);
    return rgb_scaled(total, light / (float)(side * side));
}

typedef struct {
    float base, rise_east, rise_north; // its plane, from the square's south-west corner
    float light, steepness;
    bool steep;
} facet;

// What the pixels of one square share.
typedef struct {
    int i, j;
    int kind_count;
    map_rgb colors[CORNERS]; // of each kind of dry ground
    int kinds[CORNERS];      // of each corner; CORNERS for water
    float wet[CORNERS], light[CORNERS];
    int wet_corners;
    unsigned roads; // a bit for each corner
    bool splits_northeast;
    facet facets[2]; // the western one and the eastern
} square;

typedef struct {
    const map_land *land;
    const map_canvas *canvas;
    float pixel;  // in metres
    float detail; // from 0 far away to 1 nearby
    float exaggeration, sharpness;
    square square;
} land_painter;

static facet facet_of(const float z[CORNERS], int east, int north) {
    facet f = {.rise_east = (z[2 * north + 1] - z[2 * north]) / SQUARE,
               .rise_north = (z[2 + east] - z[east]) / SQUARE};
    f.base = z[2 * north + east] - SQUARE * (f.rise_east * (float)east + f.rise_north * (float)north);
    f.steepness = sqrtf(f.rise_east * f.rise_east + f.rise_north * f.rise_north);
    f.steep = 1 / sqrtf(1 + f.steepness * f.steepness) < WORLD_WALKABLE_NORMAL_Z;
    f.light = canvas_light(f.rise_east, f.rise_north);
    return f;
}

// `types` has the terrain type of each kind so far.
static int kind_in(square *s, unsigned types[CORNERS], const map_land *land, unsigned type) {
    if (land->wet[type]) return CORNERS;
    for (int kind = 0; kind < s->kind_count; kind++)
        if (types[kind] == type) return kind;
    types[s->kind_count] = type;
    s->colors[s->kind_count] = land->colors[type];
    s->kind_count++;
    return s->kind_count - 1;
}

static void enter_square(land_painter *p, int i, int j) {
    const map_land *land = p->land;
    square *s = &p->square;
    *s = (square){.i = i, .j = j};
    float z[CORNERS];
    unsigned types[CORNERS];
    for (int k = 0; k < CORNERS; k++) {
        int x = i + k % 2, y = j + k / 2;
        uint16_t cover = cover_at(land, x, y);
        z[k] = height_at(land, x, y);
        s->kinds[k] = kind_in(s, types, land, dat_terrain_type(cover));
        s->light[k] = light_at(land, x, y, 1, p->exaggeration);
        s->wet[k] = land->wet[dat_terrain_type(cover)];
        s->wet_corners += land->wet[dat_terrain_type(cover)];
        if (dat_terrain_road(cover)) s->roads |= 1u << k;
    }
    if (p->detail == 0) return;
    s->splits_northeast = terrain_splits_northeast(0, i, j);
    for (int east = 0; east < 2; east++) s->facets[east] = facet_of(z, east, s->splits_northeast != east);
}

static float eased(float t) { return t * t * (3 - 2 * t); }

static float blend_corners(const float at[CORNERS], float u, float v) {
    float south = at[SW] + (at[SE] - at[SW]) * u, north = at[NW] + (at[NE] - at[NW]) * u;
    return south + (north - south) * v;
}

// From -1 to 1 and back as `turns` grows by one.
static float wave(double turns) {
    float past = (float)(turns - (double)(int)turns) - 0.5f;
    return 8 * past * (1 - 2 * fabsf(past));
}

// Each kind of ground takes the part of the square where its corners outweigh the others. The border wanders,
// as the game's own masks do, and is as soft as a pixel or two.
static map_rgb ground_color(const land_painter *p, float u, float v, world_vec at) {
    const square *s = &p->square;
    if (s->kind_count == 1) return s->colors[0];
    if (p->detail > 0) {
        float swell = wave((at.x + at.y) * (1 / 31.0));
        u += u * (1 - u) * p->detail * 0.3f * (wave(at.y * (1 / 19.0) + 1 + 0.3f * swell) + swell);
        v += v * (1 - v) * p->detail * 0.3f * (wave(at.x * (1 / 17.0) + 1 - 0.3f * swell) - swell);
    }
    const float corners[CORNERS] = {(1 - u) * (1 - v), u * (1 - v), (1 - u) * v, u * v};
    float weights[CORNERS + 1] = {0}, most = 0, total = 0;
    for (int k = 0; k < CORNERS; k++) weights[s->kinds[k]] += corners[k];
    for (int k = 0; k < s->kind_count; k++)
        if (weights[k] > most) most = weights[k];
    map_rgb sum = {0};
    for (int k = 0; k < s->kind_count; k++) {
        float share = canvas_unit(1 - (most - weights[k]) * p->sharpness) + 0.9f * weights[k];
        sum.r += s->colors[k].r * share;
        sum.g += s->colors[k].g * share;
        sum.b += s->colors[k].b * share;
        total += share;
    }
    return rgb_scaled(sum, 1 / total);
}

// The shore runs where the corners' wetness blends to a half.
static map_rgb with_water(const land_painter *p, map_rgb ground, float u, float v) {
    const square *s = &p->square;
    float wetness = blend_corners(s->wet, u, v);
    float east = blend_corners(s->wet, 1, v) - blend_corners(s->wet, 0, v);
    float north = blend_corners(s->wet, u, 1) - blend_corners(s->wet, u, 0);
    float pixels_out = (wetness - 0.5f) * SQUARE / (p->pixel * sqrtf(east * east + north * north + 1e-6f));
    map_rgb water =
        rgb_mix(rgb_of(MAP_COLOR_SHALLOWS), rgb_of(MAP_COLOR_DEEPS), eased(canvas_unit(2 * wetness - 1)));
    float surf = canvas_unit(1.2f * p->canvas->ratio + 0.5f - pixels_out) * 0.5f * p->detail;
    return rgb_mix(ground, rgb_mix(water, rgb_of(MAP_COLOR_SURF), surf), canvas_unit(pixels_out + 0.5f));
}

static map_rgb with_relief(const land_painter *p, map_rgb ground, const facet *f, float x, float y,
                           world_vec at) {
    float ratio = p->canvas->ratio;
    if (f->steep) {
        float hatching = 0.16f + 0.5f * canvas_hatch(p->canvas, at);
        return rgb_mix(ground, rgb_of(MAP_COLOR_STEEP), hatching * p->detail);
    }
    if (f->steepness == 0) return ground;
    float rise = f->steepness * p->pixel, spacing = CONTOUR_METRES / rise;
    float z = f->base + f->rise_east * x + f->rise_north * y + 1; // vertices stand at even heights
    float line = canvas_stripe(z / rise, spacing, 0.9f * ratio) * canvas_unit(spacing / (8 * ratio) - 0.3f);
    return rgb_mix(ground, rgb_of(MAP_COLOR_OUTLINE), 0.2f * line * p->detail);
}

static map_rgb with_road(const land_painter *p, map_rgb ground, float light, float x, float y) {
    float ratio = p->canvas->ratio;
    float half_width = canvas_clamp(0.55f * p->pixel, WORLD_ROAD_HALF_WIDTH, SQUARE / 2);
    float inside = (half_width - (float)terrain_road_distance(p->square.roads, x, y)) / p->pixel;
    ground =
        rgb_mix(ground, rgb_of(MAP_COLOR_OUTLINE), 0.35f * p->detail * canvas_unit(inside + ratio + 0.5f));
    return rgb_mix(ground, rgb_scaled(rgb_of(MAP_COLOR_ROAD), 0.5f + 0.38f * light),
                   canvas_unit(inside + 0.5f));
}

static map_rgb near_color(land_painter *p, int i, int j, world_vec at) {
    const square *s = &p->square;
    if (i != s->i || j != s->j) enter_square(p, i, j);
    float x = (float)(at.x - i * WORLD_SQUARE_SIZE), y = (float)(at.y - j * WORLD_SQUARE_SIZE);
    float u = x / SQUARE, v = y / SQUARE, light = blend_corners(s->light, u, v);
    map_rgb shown;
    if (s->wet_corners == CORNERS) {
        shown = rgb_of(MAP_COLOR_DEEPS);
    } else {
        const facet *f = &s->facets[s->splits_northeast ? u > v : u + v > 1];
        light += (f->light - light) * (f->steep ? 0.8f : 0.25f) * p->detail;
        shown = rgb_scaled(ground_color(p, u, v, at), light);
        if (p->detail > 0) shown = with_relief(p, shown, f, x, y, at);
        if (s->wet_corners) shown = with_water(p, shown, u, v);
    }
    return s->roads ? with_road(p, shown, light, x, y) : shown;
}

void map_land_paint(map_land *land, map_canvas *c) {
    read_blocks_in_view(land, c);
    canvas_fill(c, MAP_COLOR_BLANK, 1);
    float scale = (float)c->camera.scale;
    land_painter p = {.land = land,
                      .canvas = c,
                      .pixel = (float)c->view.scale,
                      .detail = canvas_unit(2 * (1 - scale / DETAILED_SCALE)),
                      .exaggeration = canvas_clamp(1.5f + scale / 16, 1.5f, 2.5f),
                      .sharpness = SQUARE / (2.5f * (float)c->view.scale),
                      .square.i = -1};
    int side = c->view.scale < AVERAGED_SCALE ? 0 : (int)canvas_clamp(p.pixel / SQUARE + 0.5f, 2, 4);
    world_vec step = {c->view.scale * c->view.cosine, -c->view.scale * c->view.sine, 0};
    for (int y = 0; y < c->height && !*c->abandoned; y++) {
        world_vec start = map_unproject(&c->view, (point){0.5f, (float)y + 0.5f});
        for (int x = 0; x < c->width; x++) {
            world_vec at = vec_add(start, vec_scale(step, x));
            if (!(at.x >= 0 && at.y >= 0 && at.x < MAP_WORLD_METRES && at.y < MAP_WORLD_METRES)) continue;
            int i = (int)at.x / WORLD_SQUARE_SIZE, j = (int)at.y / WORLD_SQUARE_SIZE;
            block_status status = land->blocks[i / WORLD_SQUARES][j / WORLD_SQUARES];
            if (status == BLOCK_ABSENT) canvas_set(c, (size_t)y * c->width + x, rgb_of(MAP_COLOR_DEEPS));
            if (status != BLOCK_READ) continue;
            map_rgb shown = side ? far_color(land, i, j, side, p.exaggeration) : near_color(&p, i, j, at);
            canvas_set(c, (size_t)y * c->width + x, shown);
        }
    }
}

world_box map_land_extent(world *w) {
    const world_box whole = {.max = {MAP_WORLD_METRES, MAP_WORLD_METRES, 0}};
    if (!w || (has_block(w, 0, 0) && has_block(w, WORLD_BLOCKS - 1, WORLD_BLOCKS - 1))) return whole;
    world_box found = WORLD_EMPTY_BOX;
    const world_box block = {.max = {WORLD_BLOCK_SIZE, WORLD_BLOCK_SIZE, 0}};
    for (int x = 0; x < WORLD_BLOCKS; x++)
        for (int y = 0; y < WORLD_BLOCKS; y++)
            if (has_block(w, x, y))
                found = box_union(found, box_moved(block, world_block_offset(0, world_block_at(x, y))));
    return found.min.x <= found.max.x ? found : whole;
}
