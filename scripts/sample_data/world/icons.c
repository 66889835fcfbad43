// An icon is a few strokes, each bevelled and outlined, painted one over another.
#include "scripts/sample_data/world/icons.h"

#include <cglm/struct/vec2.h>

#include "scripts/sample_data/world/sites.h"
#include "scripts/sample_data/writer/image.h"

enum { SIDE = 32, MAX_STROKES = 8, MAX_NUMBERS = 18 };

typedef enum {
    OVAL = 1, // x, y and two radii
    RING,     // an oval's outline
    LINE,     // through points
    AREA,     // within points
} stroke_kind;

// In pixels from the top left. Points end at an x of 0.
typedef struct {
    stroke_kind kind;
    uint32_t color;
    float spread; // half the width of a ring or a line; the rounding of an area
    float at[MAX_NUMBERS];
    bool flat; // no bevel or outline
} stroke;

enum {
    GOLD = 0xF0C040,
    STEEL = 0xC4CEDA,
    IRON = 0x69707C,
    WOOD = 0x9A6838,
    HIDE = 0x7E4E2C,
    PAPER = 0xF0E4C4,
    CANVAS = 0xC4A670,
    RED = 0xD03C34,
    GREEN = 0x58A048,
    BLUE = 0x4C80D0,
    SKY = 0x90D8FF,
    VIOLET = 0x9858E0,
    INK = 0x483828,
    WHITE = 0xF8F8F8, // pure white marks an outline
};

// clang-format off
#define ICON(name) [ICON_##name - ICON_COINS]
static const stroke icons[ICON_END - ICON_COINS][MAX_STROKES] = {
    ICON(COINS) = {{OVAL, GOLD, 0, {12, 24, 9, 4.5f}}, {OVAL, GOLD, 0, {12, 20, 9, 4.5f}},
        {OVAL, GOLD, 0, {13, 16, 9, 4.5f}}, {OVAL, GOLD, 0, {12, 12, 9, 4.5f}}, {OVAL, GOLD, 0, {23, 22, 7, 7}},
        {RING, 0xB88820, 0.6f, {23, 22, 3.5f, 3.5f}, true}},
    ICON(BUCKET) = {{RING, IRON, 0.8f, {16, 13, 10, 10}}, {AREA, WOOD, 1, {6, 13, 26, 13, 23, 28, 9, 28}},
        {LINE, IRON, 0.9f, {8, 22, 16, 24, 24, 22}, true}, {OVAL, WOOD, 0, {16, 13, 11, 4}},
        {OVAL, BLUE, 0, {16, 13.3f, 8.5f, 2.4f}, true}},
    ICON(LETTER) = {{AREA, PAPER, 1, {4, 9, 28, 9, 28, 24, 4, 24}}, {AREA, PAPER, 0.5f, {4, 8.5f, 28, 8.5f, 16, 18}},
        {OVAL, RED, 0, {16, 18, 3.2f, 3.2f}}},
    ICON(KEY) = {{LINE, GOLD, 1.4f, {26, 26, 22, 29}}, {LINE, GOLD, 1.4f, {22, 22, 18.5f, 25}},
        {LINE, GOLD, 1.7f, {13, 13, 27, 27}}, {RING, GOLD, 1.8f, {9.5f, 9.5f, 5, 5}}},
    ICON(CONTRACT) = {{AREA, PAPER, 0, {8, 5, 24, 5, 24, 27, 8, 27}}, {LINE, CANVAS, 2.3f, {7, 5, 25, 5}},
        {LINE, CANVAS, 2.3f, {7, 27, 25, 27}}, {LINE, INK, 0.5f, {11, 11.5f, 21, 11.5f}, true},
        {LINE, INK, 0.5f, {11, 14.5f, 21, 14.5f}, true}, {LINE, INK, 0.5f, {11, 17.5f, 16, 17.5f}, true},
        {OVAL, RED, 0, {21, 21, 3.2f, 3.2f}}},
    ICON(BOOK) = {{AREA, PAPER, 1, {9, 7, 26, 7, 26, 28, 9, 28}}, {AREA, 0x8C3030, 1, {7, 4, 24, 4, 24, 25, 7, 25}},
        {LINE, HIDE, 1.6f, {7.5f, 4.5f, 7.5f, 27}}, {AREA, GOLD, 0, {17, 9, 21, 14, 17, 19, 13, 14}, true}},
    ICON(PACK) = {{RING, HIDE, 1, {16, 7, 4, 4}}, {LINE, HIDE, 2.6f, {5.5f, 18, 5.5f, 24, 26.5f, 24, 26.5f, 18}},
        {AREA, WOOD, 4, {11, 11, 21, 11, 21, 25, 11, 25}}, {AREA, HIDE, 3, {10, 10, 22, 10, 20, 15, 12, 15}},
        {AREA, GOLD, 0.8f, {15, 17, 17, 17, 17, 20, 15, 20}}},
    ICON(SACK) = {{AREA, CANVAS, 1, {10, 4, 22, 4, 17, 12, 15, 12}}, {OVAL, CANVAS, 0, {16, 20, 11, 9.5f}},
        {LINE, HIDE, 1.2f, {12, 10.5f, 20, 10.5f, 23, 15}}},
    ICON(SALVAGE) = {{LINE, STEEL, 2, {14, 13, 9, 5}}, {LINE, 0xD08048, 2, {18, 13, 22, 4}},
        {OVAL, 0x8C8474, 0, {16, 21, 11, 8.5f}}, {LINE, 0x8C8474, 2, {8, 13, 24, 13}},
        {RING, STEEL, 1, {16, 22, 3, 3}, true}},
    ICON(SHIRT) = {{LINE, BLUE, 3, {5, 18, 9, 8, 23, 8, 27, 18}}, {AREA, BLUE, 1, {10, 6, 22, 6, 23, 27, 9, 27}},
        {AREA, PAPER, 0, {12, 5, 20, 5, 16, 12}}, {LINE, HIDE, 1, {9.5f, 21, 22.5f, 21}, true}},
    ICON(TROUSERS) = {{AREA, 0x64804C, 1, {9, 5, 23, 5, 25, 28, 19, 28, 16, 13, 13, 28, 7, 28}},
        {LINE, HIDE, 1.5f, {9, 5, 23, 5}}, {OVAL, GOLD, 0, {16, 5, 2, 1.6f}, true}},
    ICON(BOOTS) = {{AREA, HIDE, 1, {14, 4, 21, 4, 21, 16, 28, 20, 28, 23, 14, 23}},
        {AREA, WOOD, 1, {6, 8, 13, 8, 13, 20, 22, 24, 22, 27, 6, 27}}, {LINE, CANVAS, 1.6f, {5.5f, 9, 13.5f, 9}},
        {LINE, INK, 0.9f, {6, 28, 22, 28}, true}},
    ICON(CAP) = {{AREA, GREEN, 2, {7, 21, 12, 11, 19, 9, 25, 21}}, {LINE, RED, 1.6f, {20, 19, 24, 10, 29, 5}},
        {AREA, 0x3C7838, 1, {3, 23, 26, 19, 27, 24}}},
    ICON(SWORD) = {{AREA, STEEL, 0.3f, {10, 19, 24, 4.5f, 29, 3, 27.5f, 8, 13, 22}}, {LINE, HIDE, 1.5f, {10, 22, 5, 27}},
        {LINE, GOLD, 1.4f, {7, 17, 15, 25}}, {OVAL, GOLD, 0, {4.5f, 27.5f, 2.3f, 2.3f}}},
    ICON(SHIELD) = {{AREA, STEEL, 2, {7, 6, 25, 6, 24, 19, 16, 28, 8, 19}},
        {AREA, RED, 0, {8, 7, 24, 7, 23, 18.5f, 16, 26.5f, 9, 18.5f}}, {OVAL, GOLD, 0, {16, 14, 3.2f, 3.2f}}},
    ICON(BOW) = {{LINE, PAPER, 0.5f, {5, 28, 28, 5}, true},
        {LINE, WOOD, 1.5f, {4, 28, 5, 20, 7, 13, 9.5f, 9.5f, 13, 7, 20, 5, 28, 4}}, {LINE, RED, 1.9f, {8, 11.5f, 11.5f, 8}}},
    ICON(ARROWS) = {{LINE, WOOD, 0.9f, {4, 22, 19, 7}}, {LINE, WOOD, 0.9f, {10, 28, 25, 13}},
        {AREA, STEEL, 0.3f, {16, 6, 24, 2, 20, 10}}, {AREA, STEEL, 0.3f, {22, 12, 30, 8, 26, 16}},
        {AREA, RED, 0, {2, 20, 6, 16, 9, 17, 10, 20, 6, 24}}, {AREA, RED, 0, {8, 26, 12, 22, 15, 23, 16, 26, 12, 30}}},
    ICON(WAND) = {{LINE, WOOD, 1.5f, {5, 28, 20, 12}}, {LINE, GOLD, 2, {17, 15, 19, 13}},
        {OVAL, SKY, 0, {23, 9, 5.5f, 5.5f}}, {OVAL, WHITE, 0, {21.5f, 7.5f, 1.5f, 1.5f}, true}},
    ICON(APPLE) = {{LINE, HIDE, 1, {16, 11, 15, 4}}, {LINE, RED, 9, {14, 19, 18, 19}},
        {AREA, GREEN, 1, {17, 8, 20, 4.5f, 25, 4, 22, 8}}, {OVAL, 0xF8A090, 0, {11, 16, 1.6f, 2.6f}, true}},
    ICON(LOAF) = {{LINE, 0xCC8C40, 7, {10, 19, 22, 14}}, {LINE, PAPER, 0.9f, {9, 15, 12, 19}, true},
        {LINE, PAPER, 0.9f, {14, 12.5f, 17, 17}, true}, {LINE, PAPER, 0.9f, {19, 10.5f, 22, 15}, true}},
    ICON(CHEESE) = {{AREA, 0xE8B838, 1, {4, 17, 28, 14, 28, 24, 4, 27}}, {AREA, 0xFAD868, 1, {4, 16.5f, 20, 6, 28, 13.5f}},
        {OVAL, 0xB88820, 0, {11, 22, 2, 2}, true}, {OVAL, 0xB88820, 0, {21, 20, 2.5f, 2}, true}},
    ICON(MUSHROOM) = {{AREA, PAPER, 2, {15, 15, 17, 15, 18, 27, 14, 27}},
        {AREA, RED, 2, {5, 16, 8, 9, 16, 5.5f, 24, 9, 27, 16}}, {OVAL, WHITE, 0, {10, 13, 2, 1.6f}, true},
        {OVAL, WHITE, 0, {17, 8.5f, 2, 1.5f}, true}, {OVAL, WHITE, 0, {22, 14, 2, 1.6f}, true}},
    ICON(HEALING_KIT) = {{RING, HIDE, 1, {16, 10, 5, 4.5f}}, {AREA, PAPER, 2, {6, 12, 26, 12, 26, 25, 6, 25}},
        {LINE, GREEN, 1.6f, {16, 14.5f, 16, 22.5f}, true}, {LINE, GREEN, 1.6f, {12, 18.5f, 20, 18.5f}, true}},
    ICON(POTION) = {{LINE, WOOD, 2.2f, {16, 4, 16, 7}}, {AREA, 0xB8D8E0, 1, {13.5f, 7, 18.5f, 7, 18, 15, 14, 15}},
        {OVAL, 0xB8D8E0, 0, {16, 21, 9, 8.5f}}, {OVAL, RED, 0, {16, 22, 7, 6}, true},
        {OVAL, WHITE, 0, {12.5f, 19, 1.2f, 2}, true}},
    ICON(LOCKET) = {{RING, STEEL, 0.7f, {16, 9, 8, 6}}, {OVAL, STEEL, 0, {16, 22, 6.5f, 7.5f}},
        {OVAL, BLUE, 0, {16, 22, 2.6f, 3.4f}}},
    ICON(GEM) = {{AREA, 0x30B888, 0.5f, {4, 13, 10, 6, 22, 6, 28, 13, 16, 28}},
        {AREA, 0x98F0C8, 0, {11, 13, 13, 7, 19, 7, 21, 13}, true}, {AREA, 0x58D8A8, 0, {11, 13, 21, 13, 16, 26}, true}},
    ICON(CHEST) = {{AREA, WOOD, 1, {4, 16, 28, 16, 28, 26, 4, 26}}, {AREA, WOOD, 1, {4, 15, 6, 8, 26, 8, 28, 15}},
        {LINE, IRON, 1.1f, {9, 8, 8.5f, 26}, true}, {LINE, IRON, 1.1f, {23, 8, 23.5f, 26}, true},
        {AREA, GOLD, 1, {15, 15, 17, 15, 17, 19, 15, 19}}},
    ICON(DOOR) = {{AREA, WOOD, 1, {8, 29, 8, 8, 12, 4, 20, 4, 24, 8, 24, 29}}, {LINE, IRON, 1, {8, 11, 19, 11}, true},
        {LINE, IRON, 1, {8, 24, 19, 24}, true}, {OVAL, GOLD, 0, {21, 17.5f, 1.8f, 1.8f}}},
    ICON(PORTAL) = {{OVAL, 0x502890, 0, {16, 16, 11, 14}}, {RING, VIOLET, 1.3f, {16, 16, 8, 11}, true},
        {RING, 0xD0A8FF, 1, {16.5f, 16, 4.5f, 6.5f}, true}, {OVAL, WHITE, 0, {16, 16, 1.6f, 2.6f}, true}},
    ICON(LIFESTONE) = {{AREA, IRON, 1, {10, 24, 22, 24, 25, 29, 7, 29}}, {AREA, BLUE, 0.5f, {16, 2, 23, 12, 16, 25, 9, 12}},
        {AREA, SKY, 0, {16, 4, 16, 22, 11, 12}, true}},
    ICON(SIGN) = {{LINE, HIDE, 1.7f, {15, 4, 15, 29}}, {AREA, WOOD, 0.5f, {4, 7, 24, 7, 29, 12.5f, 24, 18, 4, 18}},
        {LINE, INK, 0.6f, {8, 10.5f, 22, 10.5f}, true}, {LINE, INK, 0.6f, {8, 14.5f, 18, 14.5f}, true}},
    ICON(PERSON) = {{AREA, GREEN, 3, {8, 27, 11, 22, 21, 22, 24, 27}}, {OVAL, HIDE, 0, {16, 10, 7, 7}},
        {OVAL, 0xE8B890, 0, {16, 13, 5.3f, 6}}},
    ICON(BLESSING) = {{AREA, 0x305898, 2, {4, 4, 28, 4, 28, 28, 4, 28}},
        {AREA, GOLD, 0.3f, {16, 4, 19, 13, 28, 16, 19, 19, 16, 28, 13, 19, 4, 16, 13, 13}}},
    ICON(WARD) = {{AREA, 0x2C6850, 2, {4, 4, 28, 4, 28, 28, 4, 28}},
        {AREA, SKY, 1, {9, 8, 23, 8, 22, 19, 16, 26, 10, 19}}},
    ICON(VITAE) = {{AREA, 0x402028, 2, {4, 4, 28, 4, 28, 28, 4, 28}},
        {AREA, RED, 2, {16, 7, 21, 18, 20, 23, 16, 25, 12, 23, 11, 18}}},
};
// clang-format on

static vec2s point_of(const stroke *s, size_t n) { return (vec2s){{s->at[2 * n], s->at[2 * n + 1]}}; }

static float distance_to_path(const stroke *s, vec2s p) {
    size_t count = 0;
    while (s->at[2 * count] > 0) count++;
    float nearest = INFINITY;
    bool inside = false;
    for (size_t i = 0; i < count; i++) {
        if (i + 1 == count && s->kind != AREA) break;
        vec2s from = point_of(s, i), to = point_of(s, (i + 1) % count), along = glms_vec2_sub(to, from);
        float t = saturate(glms_vec2_dot(glms_vec2_sub(p, from), along) / glms_vec2_norm2(along));
        nearest = fminf(nearest, glms_vec2_distance(p, glms_vec2_lerp(from, to, t)));
        if ((from.y > p.y) != (to.y > p.y) && p.x < from.x + along.x * (p.y - from.y) / along.y)
            inside = !inside;
    }
    return s->kind == AREA && inside ? -nearest : nearest;
}

// Negative inside the stroke.
static float distance_to(const stroke *s, float x, float y) {
    if (s->kind == LINE || s->kind == AREA) return distance_to_path(s, (vec2s){{x, y}}) - s->spread;
    float across = (x - s->at[0]) / s->at[2], down = (y - s->at[1]) / s->at[3], reach = hypotf(across, down);
    float distance = (reach - 1) * reach / (hypotf(across / s->at[2], down / s->at[3]) + 1e-6f);
    return s->kind == RING ? fabsf(distance) - s->spread : distance;
}

typedef struct {
    rgb color;
    float alpha;
} pixel;

static void cover(pixel *p, rgb color, float alpha) {
    if (alpha <= 0) return;
    p->alpha = lerp(p->alpha, 1, alpha);
    p->color = rgb_mix(p->color, color, alpha / p->alpha);
}

// The light comes from the top left.
static void paint(pixel *p, const stroke *s, float x, float y) {
    const rgb dark = {24, 16, 16}, light = {255, 252, 236};
    float distance = distance_to(s, x, y);
    if (distance > 2) return;
    rgb color = rgb_of(s->color);
    if (!s->flat) {
        cover(p, rgb_mix(color, dark, 0.8f), saturate(1.3f - distance));
        float facing = (distance - distance_to(s, x + 0.7f, y + 0.7f)) * smoothstep(-4, 0, distance);
        color = rgb_mix(color, facing > 0 ? light : dark, 0.35f * fabsf(facing));
    }
    cover(p, color, saturate(0.5f - distance));
}

void icons_add(archive *portal) {
    for (uint32_t n = 0; n < COUNT_OF(icons); n++) {
        image icon = {.id = ICON_COINS + n, .width = SIDE, .height = SIDE, .format = FORMAT_ARGB};
        for (int y = 0; y < SIDE; y++) {
            for (int x = 0; x < SIDE; x++) {
                pixel p = {0};
                for (const stroke *s = icons[n]; s->kind; s++) paint(&p, s, (float)x + 0.5f, (float)y + 0.5f);
                buffer_add_u32(&icon.pixels, image_argb(p.color, p.alpha));
            }
        }
        image_write(portal, &icon);
    }
}
