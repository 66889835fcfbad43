// The palette's layout, and the ramps and textures made from it.
#include "scripts/sample_data/people/materials.h"

#include <assert.h>
#include <stdlib.h>

#include "common/base/random.h"
#include "scripts/sample_data/writer/encode.h"

enum { PALSET_KIND = 0x0F000000 };
enum { RAMP_SIDE = 32, SHADES = 4, SKIN_SHADES = 6 };

// The game fixes skin at 0 to 191, hair at 192 to 255 and eyes at 256 to 319, and takes its swatches from
// 176, 208, 259 and 1312: so those are the plain tones.
#define RAMP_FROM(first) (first) + 31, (first) + 8, (first)
static const struct ramp {
    uint16_t darkest, plain, brightest;
    float grain;    // how streaky the texture is
    uint32_t color; // of a fixed material
} ramps[MATERIAL_COUNT] = {
    [WHITE] = {8, 39, 39},
    [MARKING] = {40, 63, 63},
    [INK] = {64, 95, 95},
    [LIPS] = {96, 127, 127},
    [SKIN] = {128, 176, 191},
    [HAIR] = {255, 208, 192, 0.10f},
    [IRIS] = {287, 259, 256},
    [GLOW] = {287, 259, 256},
    [LEATHER] = {RAMP_FROM(320), 0.02f, 0x6B4226},
    [GOLD] = {RAMP_FROM(352), 0, 0xE0B04A},
    [STEEL] = {RAMP_FROM(384), 0.02f, 0xAAB4C0},
    [IRON] = {RAMP_FROM(416), 0, 0x34343E},
    [LINEN] = {RAMP_FROM(448), 0.01f, 0xE8DEC6},
    [IVORY] = {RAMP_FROM(480), 0.02f, 0xEADFC0},
    [STRAW] = {RAMP_FROM(512), 0.10f, 0xD2AE68},
    [HAT] = {RAMP_FROM(1304), 0.01f},
    [HAT_TRIM] = {RAMP_FROM(1336)},
    [SHIRT] = {RAMP_FROM(1368), 0.01f},
    [SHIRT_TRIM] = {RAMP_FROM(1400)},
    [TROUSERS] = {RAMP_FROM(1432), 0.01f},
    [TROUSERS_TRIM] = {RAMP_FROM(1464)},
    [SHOES] = {RAMP_FROM(1496)},
    [SHOES_TRIM] = {RAMP_FROM(1528)},
};

static const rgb ink = {28, 18, 22}, white = {255, 250, 240}, black = {0};

uint16_t materials_palette_index(material m, float tone) {
    const struct ramp *r = &ramps[m];
    return (uint16_t)(0.5f + (tone < 1
                                  ? lerp(r->darkest, r->plain, saturate(tone))
                                  : lerp(r->plain, r->brightest, saturate((tone - 1) / (BRIGHTEST - 1)))));
}

uint16_t materials_first_palette_index(material m) { return ramps[m].brightest; }

static void fill(uint32_t *palette, int first, int last, rgb from, rgb to) {
    int steps = abs(last - first);
    for (int i = 0; i <= steps; i++)
        palette[first < last ? first + i : first - i] =
            image_argb(rgb_mix(from, to, (float)i / (float)steps), 1);
}

// Shadows are warm on skin and cool on everything else.
static void fill_ramp(uint32_t *palette, material m, rgb plain) {
    rgb left = m == SKIN ? (rgb){0.30f, 0.14f, 0.15f} : (rgb){0.10f, 0.10f, 0.18f};
    rgb shadow = {plain.r * left.r, plain.g * left.g, plain.b * left.b};
    rgb lit = {plain.r * 1.25f, plain.g * 1.25f, plain.b * 1.25f};
    fill(palette, ramps[m].darkest, ramps[m].plain, shadow, plain);
    fill(palette, ramps[m].plain, ramps[m].brightest, plain, rgb_mix(lit, white, 0.2f));
}

static void fill_blend(uint32_t *palette, material m, rgb from, rgb to) {
    fill(palette, ramps[m].darkest, ramps[m].plain, from, to);
}

// The next palette with room for `m`. Its id is added to `ids`.
static uint32_t *next_palette(material_set *materials, material m, counted_buffer *ids) {
    uint32_t number = materials->palettes_used[m];
    materials->palettes_used[m]++;
    assert(number < MAX_PALETTES);
    buffer_add_u32(counted_buffer_next(ids), BASE_PALETTE + number);
    return materials->palettes[number];
}

static uint32_t write_palset(material_set *materials, counted_buffer *ids) {
    buffer file = archive_begin_file(archive_new_id(materials->portal, PALSET_KIND));
    encode_list(&file, ids);
    return archive_end_file(materials->portal, &file);
}

static rgb shade_of(uint32_t color, int shade) {
    static const float lighter[SHADES] = {0.12f, 0, 0, 0}, darker[SHADES] = {0, 0, 0.16f, 0.32f};
    return rgb_mix(rgb_mix(rgb_of(color), white, lighter[shade]), black, darker[shade]);
}

uint32_t materials_add_skin(material_set *materials, const complexion *c) {
    counted_buffer ids = {0};
    for (int shade = 0; shade < SKIN_SHADES; shade++) {
        uint32_t *palette = next_palette(materials, SKIN, &ids);
        float depth = (float)shade / (SKIN_SHADES - 1);
        rgb skin = rgb_mix(rgb_of(c->palest), rgb_of(c->darkest), depth);
        fill_ramp(palette, SKIN, skin);
        fill_blend(palette, LIPS, skin, rgb_mix(rgb_of(c->lips), black, depth * 0.25f));
        fill_blend(palette, INK, skin, ink);
        fill_blend(palette, MARKING, skin, rgb_of(c->marking));
        fill_blend(palette, WHITE, ink, rgb_of(c->eye_white));
    }
    return write_palset(materials, &ids);
}

uint32_t materials_add_hair(material_set *materials, uint32_t color) {
    counted_buffer ids = {0};
    for (int shade = 0; shade < SHADES; shade++)
        fill_ramp(next_palette(materials, HAIR, &ids), HAIR, shade_of(color, shade));
    return write_palset(materials, &ids);
}

uint32_t materials_add_dye(material_set *materials, uint32_t color, uint32_t trim) {
    counted_buffer ids = {0};
    for (int shade = 0; shade < SHADES; shade++) {
        uint32_t *palette = next_palette(materials, HAT, &ids);
        for (material m = HAT; m <= SHOES; m += 2) {
            fill_ramp(palette, m, shade_of(color, shade));
            fill_ramp(palette, m + 1, rgb_of(trim));
        }
    }
    return write_palset(materials, &ids);
}

uint32_t materials_add_eyes(material_set *materials, uint32_t color) {
    uint32_t number = materials->palettes_used[IRIS];
    materials->palettes_used[IRIS]++;
    fill_ramp(materials->palettes[number], IRIS, rgb_of(color));
    return BASE_PALETTE + number;
}

// Tone grows down the picture, and each column strays from it by the material's grain.
static uint32_t ramp_texture(archive *portal, material m) {
    image ramp = {.width = RAMP_SIDE, .height = RAMP_SIDE, .format = FORMAT_INDEX16, .palette = BASE_PALETTE};
    for (int y = 0; y < RAMP_SIDE; y++) {
        rng streaks = {m};
        for (int x = 0; x < RAMP_SIDE; x++) {
            float stray = ramps[m].grain * (float)(rng_unit(&streaks) * 2 - 1);
            buffer_add_u16(&ramp.pixels,
                           materials_palette_index(m, ((float)y + 0.5f) / RAMP_SIDE * BRIGHTEST + stray));
        }
    }
    return image_write_texture(portal, &ramp);
}

void materials_open(material_set *materials, archive *portal) {
    materials->portal = portal;
    for (material m = SKIN; m < LIPS; m++) {
        materials->textures[m] = ramp_texture(portal, m);
        materials->surfaces[m] = image_write_surface(portal, materials->textures[m], m == GLOW);
        if (ramps[m].color) fill_ramp(materials->palettes[0], m, rgb_of(ramps[m].color));
    }
}

void materials_close(material_set *materials) {
    uint32_t count = 0;
    for (material m = SKIN; m < MATERIAL_COUNT; m++)
        if (materials->palettes_used[m] > count) count = materials->palettes_used[m];
    for (uint32_t i = 0; i < count; i++) {
        buffer file = archive_begin_file(BASE_PALETTE + i);
        buffer_add_u32(&file, PALETTE_SIZE);
        buffer_add(&file, materials->palettes[i], sizeof materials->palettes[i]);
        archive_end_file(materials->portal, &file);
    }
}
