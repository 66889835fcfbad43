// A pattern gives a tone for each point: 0 is a paint's dark colour, 1 its light one, and 2 its accent.
#include "scripts/sample_data/world/paints.h"

#include "scripts/sample_data/world/noise.h"
#include "scripts/sample_data/writer/image.h"

static float fraction(float value) { return value - floorf(value); }
static float from_edge(float value) { return 0.5f - fabsf(fraction(value) - 0.5f); } // of a whole number
static float fine(float u, float v) { return noise_smooth(u, v, 64, 64) - 0.5f; }

static float mottled(float u, float v) { return noise_clouds(u, v, 4) + 0.25f * fine(u, v); }
static float grain(float u, float v) {
    return 0.6f * noise_smooth(u, v, 24, 2) + 0.4f * noise_smooth(u, v, 48, 5);
}
static float fading(float u, float v) { return 1 - v + 0.2f * fine(u, v); }
static float dashes(float u, float v) { return smoothstep(0.18f, 0.36f, noise_smooth(u, v, 5, 18)); }
static float speckles(float u, float v) { return smoothstep(0.3f, 0.6f, noise_smooth(u, v, 20, 14)); }
static float stripes(float u, float v) {
    return saturate((from_edge(3 * u) - 0.25f) * 30 + 0.5f + fine(u, v) / 4);
}

static float boards(float u, float v) {
    float board = noise_at((int)(u * 8), 0, 2);
    float joints = smoothstep(0, 0.09f, from_edge(u * 8)) * smoothstep(-0.004f, 0.008f, from_edge(v + board));
    return (0.25f + 0.3f * board + 0.45f * grain(u, v + board)) * joints;
}

// Rows of blocks, every other one shifted by half.
typedef struct {
    float across, down; // within the block, from 0 to 1
    float value;
} block;

static block block_at(float u, float v, int columns, int rows) {
    int row = (int)(v * (float)rows);
    float x = u * (float)columns + (float)(row % 2) / 2;
    return (block){fraction(x), fraction(v * (float)rows), noise_at((int)x % columns, row, 3)};
}

static float masonry(float u, float v) {
    block b = block_at(u, v, 4, 8);
    float inset = fminf(2 * from_edge(b.across), from_edge(b.down)) + 0.07f * fine(u, v);
    float face = 0.3f + 0.35f * b.value + 0.4f * noise_clouds(u, v, 8) - 0.15f * b.down;
    return lerp(0.08f, face, smoothstep(0.02f, 0.13f, inset));
}

static float mossy_masonry(float u, float v) {
    float stone = masonry(u, v), moss = noise_clouds(u, v, 3) + 0.3f * fine(u, v) - 0.35f * stone;
    return moss > 0.4f ? 1.55f + 2 * (moss - 0.4f) : stone;
}

static float shingles(float u, float v) {
    block b = block_at(u, v, 8, 8);
    float side = b.across - 0.5f, lip = 1 - 0.9f * side * side - b.down;
    float face = 0.2f + 0.35f * b.value + 0.35f * b.down + 0.2f * noise_clouds(u, v, 3);
    return face * smoothstep(-0.08f, 0.08f, lip) * smoothstep(-0.08f, 0.1f, from_edge(b.across));
}

static float thatch(float u, float v) {
    float straw = noise_smooth(u, v, 64, 6);
    return 0.5f * straw + 0.3f * fraction(4 * v + 0.3f * straw) + 0.25f * noise_clouds(u, v, 3);
}

static float paving(float u, float v, int stones, float gap) {
    noise_cell c = noise_cells(u, v, stones);
    float face = 0.45f + 0.4f * c.value - 0.2f * c.down + 0.2f * fine(u, v);
    return lerp(0.12f, face, smoothstep(0, gap, c.margin));
}

static float flagstones(float u, float v) { return paving(u, v, 4, 0.08f); }
static float cobbles(float u, float v) { return paving(u, v, 13, 0.22f); }

static float crag(float u, float v) {
    return 0.35f * paving(u, v, 5, 0.1f) + 0.45f * noise_clouds(u, v, 6) + 0.25f * noise_smooth(u, v, 3, 20);
}

// One repeat runs from the top of a crown to the bottom, which is in shade.
static float foliage(float u, float v) {
    noise_cell c = noise_cells(u, v, 13);
    return saturate(0.85f - 0.75f * v + 0.25f * c.value - 0.3f * c.down - 0.25f * c.distance);
}

static float flowering(float u, float v) {
    noise_cell c = noise_cells(u, v, 19);
    return c.distance < 0.4f - 0.3f * v && c.value > 0.35f ? 2 : foliage(u, v);
}

static float needles(float u, float v) {
    return 0.5f * noise_smooth(u, v, 40, 6) + 0.5f * fraction(2 * v + 0.4f * noise_smooth(u, v, 16, 2));
}

static float turf(float u, float v) {
    return 0.45f * noise_clouds(u, v, 7) + 0.3f * noise_smooth(u, v, 90, 60) +
           0.25f * noise_at((int)(u * 256), (int)(v * 256), 4);
}

static float flowery_turf(float u, float v) {
    bool flower = noise_at((int)(u * 160), (int)(v * 160), 5) > 0.975f && noise_smooth(u, v, 6, 6) > 0.62f;
    return flower ? 2 : turf(u, v);
}

static float ripples(float u, float v) {
    float wave = noise_smooth(u, v + 0.04f * noise_smooth(u, v, 7, 7), 9, 26);
    return 0.5f * noise_clouds(u, v, 4) + 0.5f * wave + 0.7f * smoothstep(0.82f, 1, wave);
}

static float swirl(float u, float v) { return 3.4f * from_edge(u + 3 * v) * (0.5f + noise_clouds(u, v, 4)); }
static float fire(float u, float v) { return 0.6f * v + 1.2f * noise_smooth(u, v, 8, 3); }

static const struct recipe {
    float (*pattern)(float u, float v);
    uint32_t pixels;
    float metres;
    uint32_t dark, light, accent;
} recipes[PAINT_COUNT] = {
    [PAINT_CREAM_PLASTER] = {mottled, 64, 2.5f, 0xDDD0B2, 0xFBF4E0},
    [PAINT_OCHRE_PLASTER] = {mottled, 64, 2.5f, 0xDDB472, 0xF6DCA4},
    [PAINT_ROSE_PLASTER] = {mottled, 64, 2.5f, 0xD9A894, 0xF4D2BE},
    [PAINT_TIMBER] = {grain, 64, 1, 0x38241A, 0x6C4A30},
    [PAINT_WOOD] = {grain, 64, 1, 0x74502E, 0xB88C58},
    [PAINT_BOARDS] = {boards, 128, 2, 0x402816, 0xC0925C},
    [PAINT_GREEN_BOARDS] = {boards, 64, 1.2f, 0x163024, 0x509468},
    [PAINT_BLUE_BOARDS] = {boards, 64, 1.2f, 0x182C48, 0x5C90C4},
    [PAINT_RED_BOARDS] = {boards, 128, 2, 0x401612, 0xBC5440},
    [PAINT_MASONRY] = {masonry, 128, 2.2f, 0x585048, 0xD0C6B2},
    [PAINT_DEEP_MASONRY] = {masonry, 256, 3.6f, 0x322E2C, 0x968C7C},
    [PAINT_FLAGSTONES] = {flagstones, 128, 3, 0x242220, 0x847C6E},
    [PAINT_COBBLES] = {cobbles, 256, 3.6f, 0x6C5C44, 0xE8D4AC},
    [PAINT_MOSSY_MASONRY] = {mossy_masonry, 256, 3.6f, 0x262A2A, 0x80847C, 0x3C562E},
    [PAINT_STONE] = {crag, 128, 2.5f, 0x585856, 0xBCB8AC},
    [PAINT_THATCH] = {thatch, 128, 2.4f, 0x7A5626, 0xECCA7A},
    [PAINT_TILES] = {shingles, 128, 2.6f, 0x5C2418, 0xE07C4C},
    [PAINT_SLATES] = {shingles, 128, 2.6f, 0x242C3C, 0x8094B0},
    [PAINT_BARK] = {grain, 64, 1.6f, 0x34261A, 0x846648},
    [PAINT_BIRCH_BARK] = {dashes, 64, 1.6f, 0x3C3834, 0xE8E4D8},
    [PAINT_LEAVES] = {foliage, 128, 1, 0x1C4222, 0x80B440},
    [PAINT_PALE_LEAVES] = {foliage, 128, 1, 0x3C6426, 0xBCD458},
    [PAINT_AUTUMN_LEAVES] = {foliage, 128, 1, 0x803418, 0xF4B440},
    [PAINT_BLOSSOM] = {flowering, 128, 1, 0xB86888, 0xFCCCD8, 0xFFE8EC},
    [PAINT_FLOWERS] = {flowering, 128, 1, 0x204824, 0x68A040, 0xF05868},
    [PAINT_NEEDLES] = {needles, 64, 3, 0x14342A, 0x4C8450},
    [PAINT_BLADES] = {fading, 16, 0.45f, 0x4C8428, 0xB4D860},
    [PAINT_VIOLET] = {mottled, 16, 0.3f, 0x6848C0, 0xB898F8},
    [PAINT_SOIL] = {mottled, 64, 1, 0x3C2A1A, 0x74563A},
    [PAINT_IRON] = {mottled, 16, 1, 0x24242A, 0x4C4C56},
    [PAINT_STEEL] = {mottled, 16, 1, 0x98A4B0, 0xE0E8F0},
    [PAINT_GOLD] = {mottled, 16, 1, 0xC89028, 0xFFDC68},
    [PAINT_WHITE] = {mottled, 16, 1, 0xE0DAC8, 0xFFFCF4},
    [PAINT_RED] = {mottled, 16, 1, 0x982020, 0xD84434},
    [PAINT_RUSSET] = {mottled, 16, 1, 0x803818, 0xC87034},
    [PAINT_SPECKLED] = {speckles, 64, 1, 0x38343A, 0xE0DCD4},
    [PAINT_CANVAS] = {mottled, 32, 1, 0xA08858, 0xD4BE8C},
    [PAINT_AWNING] = {stripes, 64, 1.5f, 0xBC3830, 0xF4EAD4},
    [PAINT_WATER] = {ripples, 32, 2, 0x102C40, 0x2C6080, 0x78A8C0},
    [PAINT_FLAME] = {fire, 32, 1, 0xF05810, 0xFFC040, 0xFFF8C8},
    [PAINT_CRYSTAL] = {fire, 32, 2, 0x2058D0, 0x60B8FF, 0xD8F4FF},
    [PAINT_SWIRL] = {swirl, 64, 1, 0x48189C, 0xA860F4, 0xF4E0FF},
    [PAINT_LAWN] = {flowery_turf, 256, 6, 0x3C7026, 0x92BC4C, 0xF8F4D8},
    [PAINT_MEADOW] = {flowery_turf, 256, 8, 0x54802C, 0xACC458, 0xF8DC50},
    [PAINT_FOREST_FLOOR] = {turf, 128, 6, 0x28501E, 0x688C3C},
    [PAINT_HEATH] = {flowery_turf, 128, 8, 0x606C38, 0xACAC68, 0xB078B0},
    [PAINT_CRAG] = {crag, 128, 12, 0x54524E, 0xB8B0A0},
    [PAINT_SAND] = {turf, 128, 6, 0xC4AC78, 0xF0E0B0},
    [PAINT_SHALLOWS] = {ripples, 128, 12, 0x2C84A8, 0x58B4C8, 0xD8F0F4},
    [PAINT_DEEP_WATER] = {ripples, 128, 24, 0x1C5490, 0x3480B4, 0x90C4E0},
    [PAINT_ROAD] = {cobbles, 256, 4.8f, 0x74644C, 0xCCBC9C},
};

float paints_size(paint p) { return recipes[p].metres; }

static uint32_t argb_of(const struct recipe *r, float tone) {
    rgb color = rgb_mix(rgb_of(r->dark), rgb_of(r->light), saturate(tone));
    if (r->accent) color = rgb_mix(color, rgb_of(r->accent), saturate(tone - 1));
    return image_argb(color, 1);
}

uint32_t paints_color(paint p) { return argb_of(&recipes[p], 0.5f) & 0xFFFFFF; }

static uint32_t write_texture(archive *portal, const struct recipe *r, image_format format) {
    image picture = {.width = r->pixels, .height = r->pixels, .format = format};
    for (uint32_t y = 0; y < r->pixels; y++) {
        for (uint32_t x = 0; x < r->pixels; x++) {
            float side = (float)r->pixels;
            uint32_t argb = argb_of(r, r->pattern(((float)x + 0.5f) / side, ((float)y + 0.5f) / side));
            if (format == FORMAT_ARGB)
                buffer_add_u32(&picture.pixels, argb);
            else
                buffer_add(&picture.pixels,
                           (uint8_t[]){(uint8_t)(argb >> 16), (uint8_t)(argb >> 8), (uint8_t)argb}, 3);
        }
    }
    return image_write_texture(portal, &picture);
}

paint_set paints_write(archive *portal) {
    paint_set set = {.portal = portal};
    for (paint p = UNPAINTED + 1; p < PAINT_COUNT; p++) {
        bool ground = p >= PAINT_LAWN;
        set.textures[p] = write_texture(portal, &recipes[p], ground ? FORMAT_LANDSCAPE_RGB : FORMAT_ARGB);
        if (!ground) set.surfaces[p] = image_write_surface(portal, set.textures[p], p >= PAINT_FLAME);
    }
    return set;
}
