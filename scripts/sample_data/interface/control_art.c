// The interface's small pictures, each a few flat shapes.
#include "common/base/memory.h"
#include "scripts/sample_data/interface/assets.h"
#include "scripts/sample_data/interface/interface.h"
#include "scripts/sample_data/writer/image.h"

// Colours are 0xAARRGGBB, or one of these, which depend on the variant.
enum { METAL = 1, FACE, LAMP };
static const uint32_t variant_colors[][VARIANT_COUNT] = {
    [METAL] = {0xFFB89A5E, 0xFFF4E0A8, 0xFFFFCE6C, 0xFF4E4A48},
    [FACE] = {0xFF262A3A, 0xFF343A52, 0xFF4A3C28, 0xFF1C1E26},
    [LAMP] = {0, 0x50FFCE6C, 0xFFFFCE6C, 0},
};
#define BRASS 0xFF8E7644
#define NIGHT 0xFF12141E
#define BLACK 0xFF000000
#define WHITE 0xFFFFFFFF

// A shape is everything within `radius` of a box, or of a line, from (x1, y1) to (x2, y2). With a `rim`, only
// that much of its edge.
typedef struct {
    uint32_t color;
    bool is_line;
    float x1, y1, x2, y2, radius, rim;
} shape;

// clang-format off
#define FILL(color) {color, false, 0, 0, 999, 999, 1}
#define BOX(color, ...) {color, false, __VA_ARGS__}
#define LINE(color, ...) {color, true, __VA_ARGS__}
#define DISC(color, x, y, ...) BOX(color, x, y, x, y, __VA_ARGS__)
#define PLATE(x1, y1, x2, y2, radius) BOX(FACE, x1, y1, x2, y2, radius), BOX(METAL, x1, y1, x2, y2, radius, 1.5f)
#define COIN(x, y, radius) PLATE(x, y, x, y, radius)
#define CHEVRON(x, y, dx, dy) LINE(METAL, x + dx, y + dy, x - dx + 2 * dy, y - dy + 2 * dx, 1.3f), \
    LINE(METAL, x + dx, y + dy, x - dx - 2 * dy, y - dy - 2 * dx, 1.3f)
#define MINUS(x, y) LINE(METAL, x - 4, y, x + 4, y, 1.1f)
#define PLUS(x, y) MINUS(x, y), LINE(METAL, x, y - 4, x, y + 4, 1.1f)
#define CORNER(n, x, y, dx, dy) {CORNER_IMAGE + n, 34, 32, false, {LINE(METAL, x, y, x + dx, y, 1.5f), \
    LINE(METAL, x, y, x, y + dy, 1.5f)}}
#define MARKER(n, width, height, x, y) {MARKER_IMAGE + n, width, height, false, {DISC(BLACK, x, y, 6), \
    DISC(0xFFFFCE6C, x, y, 4.5f)}}

static const struct art {
    uint32_t id, width, height;
    bool has_variants;
    shape shapes[7];
} pictures[] = {
    {PANEL_IMAGE, 32, 32, false, {FILL(NIGHT)}},
    {DIALOG_IMAGE, 32, 32, false, {FILL(0xFF1C2030)}},
    {SHADE_IMAGE, 32, 32, false, {FILL(0x50000000)}},
    {SELECTED_ROW_IMAGE, 32, 32, false, {FILL(0xFF4A3C28)}},
    {HEADING_IMAGE, 32, 32, false, {FILL(0xFF2A2E42)}},
    {EDGE_IMAGE, 32, 7, false, {BOX(BRASS, 0, 1, 32, 3)}},
    {SIDE_IMAGE, 5, 32, false, {BOX(BRASS, 2, 0, 3, 32, 0.5f)}},
    CORNER(0, 2.5f, 2, 16, 16), CORNER(1, 31.5f, 2, -16, 16), CORNER(2, 2.5f, 30, 16, -16),
    CORNER(3, 31.5f, 30, -16, -16),

    {THIN_TRACK_IMAGE, 16, 16, false, {FILL(0xFF0A0B12)}},
    {THUMB_TOP_IMAGE, 16, 3, false, {BOX(METAL, 6, 3, 10, 9, 3)}},
    {THUMB_MIDDLE_IMAGE, 16, 10, false, {BOX(METAL, 3, 0, 13, 10)}},
    {THUMB_BOTTOM_IMAGE, 16, 3, false, {BOX(METAL, 6, -6, 10, 0, 3)}},
    {THIN_UP_IMAGE, 16, 16, true, {FILL(FACE), CHEVRON(8, 8, 0, -2)}},
    {THIN_DOWN_IMAGE, 16, 16, true, {FILL(FACE), CHEVRON(8, 8, 0, 2)}},
    {TRACK_IMAGE, 37, 16, false, {BOX(0xFF3A3630, 17, 0, 20, 16)}},
    {SLIDER_IMAGE, 284, 39, false, {LINE(BLACK, 16, 19.5f, 268, 19.5f, 4), LINE(BRASS, 16, 19.5f, 268, 19.5f, 4, 1)}},
    {THUMB_IMAGE, 37, 39, true, {COIN(18.5f, 19.5f, 11), DISC(METAL, 18.5f, 19.5f, 5)}},
    {UP_IMAGE, 37, 17, true, {PLATE(11, 4, 26, 13, 4), CHEVRON(18.5f, 8.5f, 0, -2)}},
    {DOWN_IMAGE, 37, 17, true, {PLATE(11, 4, 26, 13, 4), CHEVRON(18.5f, 8.5f, 0, 2)}},

    {BUTTON_LEFT_IMAGE, 32, 32, true, {PLATE(7, 8, 60, 24, 6)}},
    {BUTTON_MIDDLE_IMAGE, 16, 32, true, {PLATE(-20, 8, 60, 24, 6)}},
    {BUTTON_RIGHT_IMAGE, 32, 32, true, {PLATE(-20, 8, 25, 24, 6)}},
    {BACK_IMAGE, 47, 44, true, {COIN(23, 22, 16), CHEVRON(22, 22, -3, 0)}},
    {FORWARD_IMAGE, 47, 44, true, {COIN(23, 22, 16), CHEVRON(24, 22, 3, 0)}},
    {RADIO_IMAGE, 32, 32, true, {COIN(16, 16, 9), DISC(LAMP, 16, 16, 5)}},
    {BIG_RADIO_IMAGE, 54, 54, true, {COIN(27, 27, 11), DISC(LAMP, 27, 27, 6.5f)}},
    {PIN_IMAGE, 38, 38, true, {COIN(19, 19, 9), DISC(LAMP, 19, 19, 5)}},
    {LOCK_IMAGE, 15, 24, true, {BOX(METAL, 7.5f, 9, 7.5f, 14, 5, 1.5f), PLATE(3, 15, 12, 21, 2),
                                BOX(LAMP, 3, 15, 12, 21, 1)}},
    {BULLET_IMAGE, 26, 26, false, {DISC(BRASS, 18, 13, 2.5f)}},
    {RAISE_IMAGE, 30, 26, true, {COIN(13, 13, 10), PLUS(13, 13)}},
    {LOWER_IMAGE, 30, 26, true, {COIN(13, 13, 10), MINUS(13, 13)}},

    {FEMALE_IMAGE, 59, 59, true, {COIN(29.5f, 29.5f, 26), DISC(METAL, 29.5f, 23, 10, 2.6f),
                                  LINE(METAL, 29.5f, 33, 29.5f, 45, 1.3f), LINE(METAL, 24, 39.5f, 35, 39.5f, 1.3f)}},
    {MALE_IMAGE, 59, 59, true, {COIN(29.5f, 29.5f, 26), DISC(METAL, 25.5f, 33.5f, 10, 2.6f),
                                LINE(METAL, 32, 27, 41, 18, 1.3f), LINE(METAL, 33, 18, 41, 18, 1.3f),
                                LINE(METAL, 41, 18, 41, 26, 1.3f)}},
    {CLOCKWISE_IMAGE, 60, 54, true, {COIN(28, 27, 20), CHEVRON(22, 27, -3, 0), CHEVRON(32, 27, -3, 0)}},
    {ANTICLOCKWISE_IMAGE, 60, 54, true, {COIN(32, 27, 20), CHEVRON(28, 27, 3, 0), CHEVRON(38, 27, 3, 0)}},
    {ZOOM_IN_IMAGE, 81, 38, true, {PLATE(28, 17, 48, 17, 14), PLUS(38, 17)}},
    {ZOOM_OUT_IMAGE, 81, 43, true, {PLATE(28, 15, 48, 15, 14), MINUS(38, 15)}},

    // The client multiplies the disc by a colour, and puts a colour in place of a swatch's pure black.
    {DISC_RIM_IMAGE, 110, 112, false, {DISC(METAL, 55, 56, 52)}},
    {DISC_IMAGE, 110, 112, false, {DISC(WHITE, 55, 56, 50), DISC(0x30000000, 55, 56, 50, 6),
                                   LINE(0x90000000, 54.5f, 22, 54.5f, 86, 3)}},
    {PLAIN_DISC_IMAGE, 110, 112, false, {DISC(FACE, 55, 56, 50)}},
    {SWATCH_IMAGE, 37, 44, false, {DISC(BLACK, 18.5f, 22, 16), DISC(METAL, 18.5f, 22, 17.5f, 1.5f)}},
    {UNUSED_SWATCH_IMAGE, 37, 44, false, {DISC(0xFF3A3836, 18.5f, 22, 17.5f, 1.5f)}},
    {SHADE_THUMB_IMAGE, 33, 21, true, {PLATE(8, 10.5f, 25, 10.5f, 7)}},
    MARKER(0, 33, 29, 16, 19), MARKER(1, 31, 30, 17, 21), MARKER(2, 34, 34, 13, 20), MARKER(3, 31, 32, 12, 11),
    MARKER(4, 36, 32, 18, 11),
    MARKER(5, 35, 32, 18, 10), MARKER(6, 29, 36, 20, 13), MARKER(7, 30, 35, 20, 23), MARKER(8, 32, 31, 18, 20),

    {WORLD_IMAGE, 193, 110, false, {BOX(0xE012141E, 19, 36, 181, 74, 8), BOX(BRASS, 19, 36, 181, 74, 8, 1.5f)}},
    {PLAQUE_IMAGE, 170, 99, false, {PLATE(22, 38, 148, 61, 8)}},
    {CREATE_IMAGE, 254, 113, false, {PLATE(40, 42, 214, 71, 10)}},
    {ENTER_IMAGE, 211, 211, false, {COIN(105.5f, 105.5f, 88), DISC(METAL, 105.5f, 105.5f, 80, 3)}},
};
// clang-format on

static float cover(const shape *s, float x, float y) {
    float dx = fmaxf(s->x1 - x, x - s->x2), dy = fmaxf(s->y1 - y, y - s->y2);
    float distance = hypotf(fmaxf(dx, 0), fmaxf(dy, 0)) + fminf(fmaxf(dx, dy), 0);
    if (s->is_line) {
        float run = s->x2 - s->x1, rise = s->y2 - s->y1;
        float t = saturate(((x - s->x1) * run + (y - s->y1) * rise) / (run * run + rise * rise));
        distance = hypotf(x - s->x1 - t * run, y - s->y1 - t * rise);
    }
    distance -= s->radius;
    return saturate(0.5f - (s->rim > 0 ? fmaxf(distance, -distance - s->rim) : distance));
}

static uint32_t pixel_of(const struct art *art, variant v, float x, float y) {
    rgb color = rgb_of(BRASS); // of transparent pixels, which texture filtering blends in
    float alpha = 0;
    for (const shape *s = art->shapes; s < art->shapes + COUNT_OF(art->shapes) && s->color; s++) {
        uint32_t argb = s->color <= LAMP ? variant_colors[s->color][v] : s->color;
        float over = cover(s, x, y) * (float)(argb >> 24) / 255;
        alpha = lerp(alpha, 1, over);
        if (over > 0) color = rgb_mix(color, rgb_of(argb), over / alpha);
    }
    return image_argb(color, alpha);
}

void interface_add_control_art(archive *portal) {
    for (const struct art *art = pictures; art < pictures + COUNT_OF(pictures); art++) {
        for (variant v = RESTING; v < (art->has_variants ? VARIANT_COUNT : HOVERED); v++) {
            image picture = {.id = VARIANT_OF(art->id, v),
                             .width = art->width,
                             .height = art->height,
                             .format = FORMAT_ARGB};
            for (uint32_t y = 0; y < art->height; y++)
                for (uint32_t x = 0; x < art->width; x++)
                    buffer_add_u32(&picture.pixels, pixel_of(art, v, (float)x + 0.5f, (float)y + 0.5f));
            image_write(portal, &picture);
        }
    }
}
