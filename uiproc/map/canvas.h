// The pixels that a map is painted on.
#pragma once

#include <stdatomic.h>

#include "uiproc/draw/image.h"
#include "uiproc/map/camera.h"

typedef struct {
    float r, g, b; // 0 to 255
} map_rgb;

typedef struct {
    draw_image *image;
    int width, height;
    float ratio; // pixels to a unit of layout
    map_camera camera;
    map_projection view;          // to pixels
    const atomic_bool *abandoned; // once set, painting may stop short
} map_canvas;

// The caller frees its image, whose pixels are not yet painted.
map_canvas canvas_new(const map_camera *camera, int width, int height, float ratio,
                      const atomic_bool *abandoned);

static inline rect canvas_area(const map_canvas *c) {
    return (rect){0, 0, (float)c->width, (float)c->height};
}

void canvas_fill(map_canvas *c, color fill, float opacity);
void canvas_disc(map_canvas *c, point center, float radius, map_rgb fill, float opacity);

static inline float canvas_clamp(float x, float low, float high) {
    float raised = x > low ? x : low;
    return raised < high ? raised : high;
}

static inline float canvas_unit(float x) { return canvas_clamp(x, 0, 1); }

// How much of a pixel lies on a stripe, when stripes `width` wide are centred on multiples of `period`.
static inline float canvas_stripe(float along, float period, float width) {
    float turns = fabsf(along) / period;
    float past = turns - (float)(int)turns;
    return canvas_unit(width / 2 + 0.5f - (0.5f - fabsf(past - 0.5f)) * period);
}

// The same for hatching that runs south-west to north-east, and moves with the map.
float canvas_hatch(const map_canvas *c, world_vec at);

static inline map_rgb rgb_of(color c) {
    return (map_rgb){(float)(c >> 24), (float)(c >> 16 & 0xFF), (float)(c >> 8 & 0xFF)};
}

static inline map_rgb rgb_scaled(map_rgb c, float by) { return (map_rgb){c.r * by, c.g * by, c.b * by}; }

static inline map_rgb rgb_mix(map_rgb a, map_rgb b, float t) {
    return (map_rgb){a.r + (b.r - a.r) * t, a.g + (b.g - a.g) * t, a.b + (b.b - a.b) * t};
}

// Pixels are numbered in rows from the top left.
static inline void canvas_set(map_canvas *c, size_t pixel, map_rgb value) {
    uint8_t *out = c->image->rgba + 4 * pixel;
    out[0] = (uint8_t)(canvas_clamp(value.r, 0, 255) + 0.5f);
    out[1] = (uint8_t)(canvas_clamp(value.g, 0, 255) + 0.5f);
    out[2] = (uint8_t)(canvas_clamp(value.b, 0, 255) + 0.5f);
    out[3] = 255;
}

static inline void canvas_blend(map_canvas *c, size_t pixel, map_rgb value, float opacity) {
    const uint8_t *old = c->image->rgba + 4 * pixel;
    canvas_set(c, pixel, rgb_mix((map_rgb){old[0], old[1], old[2]}, value, opacity));
}

// How bright a slope is under a light from the north-west; level ground is 1.
static inline float canvas_light(float rise_east, float rise_north) {
    float facing =
        (1 + 0.8f * (rise_east - rise_north)) / sqrtf(1 + rise_east * rise_east + rise_north * rise_north);
    return canvas_clamp(0.45f + 0.55f * facing, 0.45f, 1.3f);
}

// The pixels from x0, y0 up to but not including x1, y1.
typedef struct {
    int x0, y0, x1, y1;
} canvas_range;

canvas_range canvas_range_around(const map_canvas *c, point a, point b, float margin);
