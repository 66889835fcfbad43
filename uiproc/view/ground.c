#include "uiproc/view/ground.h"

#include "common/dat/image.h"
#include "common/world/blend.h"
#include "uiproc/view/ground_shadows.h"
#include "uiproc/view/sky.h"

enum { MOST_LEVELS = 13, LARGEST_KEPT = 512, MOST_TILING = 64 };

static const uint32_t PLAIN_GREEN = 0xFF4C7860; // as bytes: red, green, blue, alpha

typedef struct {
    uint32_t width, height;
    uint32_t *pixels;
} level;

typedef struct ground_texture {
    dat_id id;
    level levels[MOST_LEVELS]; // each half the size of the last, down to one pixel
    size_t count;
} ground_texture;

// `amount` is out of 256. It works on two channels at a time.
static inline uint32_t mix(uint32_t a, uint32_t b, uint32_t amount) {
    const uint32_t even = 0x00FF00FF, rounding = 0x00800080;
    uint32_t low = (a & even) * (256 - amount) + (b & even) * amount + rounding;
    uint32_t high = (a >> 8 & even) * (256 - amount) + (b >> 8 & even) * amount + rounding;
    return (low >> 8 & even) | (high & ~even);
}

static level halved(const level *from) {
    level to = {.width = draw_image_half(from->width), .height = draw_image_half(from->height)};
    to.pixels = memory_allocate((size_t)to.width * to.height, sizeof *to.pixels);
    draw_image_halve(from->pixels, from->width, from->height, to.pixels);
    return to;
}

static level decode(view_assets *assets, dat_id texture) {
    dat_set *set = world_dats(assets->world);
    failure why = {"it has no pixels"};
    dat_pixels decoded = {0};
    dat_id image = dat_texture_image(set, texture, &why);
    if (image && dat_image_decode(set, image, (dat_image_options){0}, &decoded, &why) && decoded.width &&
        decoded.height)
        return (level){.width = decoded.width, .height = decoded.height, .pixels = (uint32_t *)decoded.rgba};
    assets_report(assets, texture, &why);
    level plain = {.width = 1, .height = 1, .pixels = memory_resize(decoded.rgba, 1, sizeof *plain.pixels)};
    plain.pixels[0] = PLAIN_GREEN;
    return plain;
}

static const ground_texture *texture_of(ground_textures *textures, view_assets *assets, dat_id id) {
    for (size_t i = 0; i < textures->count; i++)
        if (textures->items[i]->id == id) return textures->items[i];
    ground_texture *t = memory_allocate(1, sizeof *t);
    t->id = id;
    level next = decode(assets, id);
    while (next.width > 1 || next.height > 1) {
        level smaller = halved(&next);
        if (next.width > LARGEST_KEPT || next.height > LARGEST_KEPT) {
            free(next.pixels);
        } else {
            t->levels[t->count] = next;
            t->count++;
        }
        next = smaller;
    }
    t->levels[t->count] = next;
    t->count++;
    vector_push(textures, t);
    return t;
}

void ground_textures_free(ground_textures *textures) {
    for (size_t i = 0; i < textures->count; i++) {
        for (size_t j = 0; j < textures->items[i]->count; j++) free(textures->items[i]->levels[j].pixels);
        free(textures->items[i]);
    }
    vector_free(textures);
}

// The two texels on either side of one row or column of a square, and the second one's share out of 256.
typedef struct {
    uint32_t first, second, amount;
} tap;

// A texture laid over a square. The pixel at x, y is at the sum of the offsets of columns[x] and rows[y].
typedef struct {
    const uint32_t *pixels;
    tap *columns, *rows;
} layer;

typedef struct {
    uint32_t texels, stride; // along this axis of the texture
    bool backwards;
} axis;

static tap *taps_along(arena *memory, axis a, uint32_t side, uint32_t repeats, bool wraps) {
    tap *taps = arena_take(memory, side, sizeof *taps);
    for (uint32_t i = 0; i < side; i++) {
        double at = (i + 0.5) * repeats * a.texels / side - 0.5;
        at = wraps ? at + a.texels : fmin(fmax(at, 0), a.texels - 1);
        uint32_t whole = (uint32_t)at;
        taps[a.backwards ? side - 1 - i : i] = (tap){.first = whole % a.texels * a.stride,
                                                     .second = (whole + 1) % a.texels * a.stride,
                                                     .amount = (uint32_t)((at - whole) * 256)};
    }
    return taps;
}

// Uses the smallest level that has a texel for each pixel.
static layer lay(arena *memory, const ground_texture *t, uint32_t side, uint32_t repeats, int turns,
                 bool wraps) {
    const level *l = t->levels;
    while (l + 1 < t->levels + t->count && l[1].width * repeats >= side) l++;
    axis across = {.texels = l->width, .stride = 1}, down = {.texels = l->height, .stride = l->width};
    for (int i = 0; i < turns; i++) { // what ran down now runs across, and what ran across runs up
        axis was_across = across;
        across = down;
        down = was_across;
        down.backwards = !down.backwards;
    }
    return (layer){.pixels = l->pixels,
                   .columns = taps_along(memory, across, side, repeats, wraps),
                   .rows = taps_along(memory, down, side, repeats, wraps)};
}

static inline uint32_t sample(const layer *l, uint32_t x, uint32_t y) {
    tap column = l->columns[x], row = l->rows[y];
    const uint32_t *upper = l->pixels + row.first, *lower = l->pixels + row.second;
    uint32_t a = upper[column.first], b = upper[column.second], c = lower[column.first],
             d = lower[column.second];
    if (a == b && a == c && a == d) return a; // as most of a mask is
    return mix(mix(a, b, column.amount), mix(c, d, column.amount), row.amount);
}

typedef struct {
    ground_textures *textures;
    view_assets *assets;
    uint32_t side, stride; // of a square, and of the picture
    arena memory;
} painter;

static layer lay_ground(painter *p, const dat_ground *ground) {
    uint32_t repeats = ground->tiling < 1 ? 1 : ground->tiling > MOST_TILING ? MOST_TILING : ground->tiling;
    return lay(&p->memory, texture_of(p->textures, p->assets, ground->texture), p->side, repeats, 0, true);
}

static void paint_overlay(painter *p, const blend_overlay *overlay, uint32_t *corner) {
    layer ground = lay_ground(p, overlay->ground);
    layer mask =
        lay(&p->memory, texture_of(p->textures, p->assets, overlay->mask), p->side, 1, overlay->turns, false);
    for (uint32_t y = 0; y < p->side; y++) {
        uint32_t *row = corner + (size_t)y * p->stride;
        for (uint32_t x = 0; x < p->side; x++) {
            uint32_t beneath = sample(&mask, x, y) >> 24;
            if (beneath < 255) row[x] = mix(sample(&ground, x, y), row[x], beneath);
        }
    }
}

static void paint_square(painter *p, const square_blend *blend, uint32_t *corner) {
    layer base = blend->base ? lay_ground(p, blend->base) : (layer){0};
    for (uint32_t y = 0; y < p->side; y++)
        for (uint32_t x = 0; x < p->side; x++)
            corner[(size_t)y * p->stride + x] = base.pixels ? sample(&base, x, y) : PLAIN_GREEN;
    for (size_t i = 0; i < blend->count; i++) paint_overlay(p, &blend->overlays[i], corner);
    arena_reset(&p->memory);
}

draw_image *ground_paint(ground_textures *textures, view_assets *assets, const view_chunk *block,
                         uint32_t cell, uint32_t side) {
    int number = cell == block->id ? 0 : (int)(cell & 0xFFFF) - 1,
        squares = cell == block->id ? WORLD_SQUARES : 1;
    int west = number / WORLD_SQUARES, north = number % WORLD_SQUARES + squares;
    world_terrain terrain = {
        .block = world_block_of(cell), .land = &block->heights, .region = world_region(assets->world)};
    painter p = {.textures = textures, .assets = assets, .side = side / (uint32_t)squares, .stride = side};
    uint32_t *pixels = memory_resize(NULL, (size_t)side * side, sizeof *pixels);
    for (int row = 0; row < squares; row++) {
        for (int column = 0; column < squares; column++) {
            square_blend blend = blend_of_square(&terrain, west + column, north - 1 - row);
            paint_square(&p, &blend, pixels + ((size_t)row * side + (size_t)column) * p.side);
        }
    }
    for (size_t i = 0; i < (size_t)side * side; i++) pixels[i] |= 0xFF000000;

    ground_patch patch = {.west = (float)(west * WORLD_SQUARE_SIZE),
                          .north = (float)(north * WORLD_SQUARE_SIZE),
                          .metres = (float)(squares * WORLD_SQUARE_SIZE),
                          .side = side};
    scene_setting light = sky_daylight(terrain.region, INFINITY);
    ground_shadows_cast(block, patch, light.to_sun, (uint8_t *)pixels);
    draw_image *picture = draw_image_new(side, side, (const uint8_t *)pixels);
    free(pixels);
    arena_free(&p.memory);
    return picture;
}
