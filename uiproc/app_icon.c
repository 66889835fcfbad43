// The window's icon: a gold A in a ring, on a dark disc.
#include "uiproc/app_icon.h"

#include <string.h>

#include "common/base/memory.h"
#include "uiproc/draw/geometry.h"

static const color DISC = 0x211B16FF, GOLD = 0xE3B25AFF;

// Positions run from -1 to 1 across the icon.
static float distance_to_stroke(point p, point from, point to) {
    point along = {to.x - from.x, to.y - from.y}, offset = {p.x - from.x, p.y - from.y};
    float t = (offset.x * along.x + offset.y * along.y) / (along.x * along.x + along.y * along.y);
    t = fminf(fmaxf(t, 0), 1);
    return hypotf(offset.x - t * along.x, offset.y - t * along.y);
}

static color color_at(point p, float pixel) {
    float from_center = hypotf(p.x, p.y);
    point mirrored = {fabsf(p.x), p.y};
    float leg = distance_to_stroke(mirrored, (point){0, -0.52f}, (point){0.38f, 0.42f});
    float bar = distance_to_stroke(mirrored, (point){0, 0.16f}, (point){0.26f, 0.16f});
    float to_gold = fminf(fminf(leg, bar) - 0.085f, 0.88f - from_center);
    return color_fade(color_mix(DISC, GOLD, 0.5f - to_gold / pixel), 0.5f - (from_center - 0.97f) / pixel);
}

uint8_t *app_icon_draw(int side) {
    uint8_t *rgba = memory_allocate((size_t)side * (size_t)side, 4), *next = rgba;
    float pixel = 2 / (float)side;
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            color c = color_at((point){((float)x + 0.5f) * pixel - 1, ((float)y + 0.5f) * pixel - 1}, pixel);
            memcpy(next, (uint8_t[]){c >> 24, c >> 16, c >> 8, c}, 4);
            next += 4;
        }
    }
    return rgba;
}
