// Points, rectangles and colours. Lengths are logical units: pixels divided by the draw list's scale.
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    float x, y; // from the top left
} point;

typedef struct {
    float x, y, w, h;
} rect;

typedef uint32_t color; // 0xRRGGBBAA in sRGB, not premultiplied; 0 draws nothing

#define COLOR_WHITE ((color)0xFFFFFFFF)
#define COLOR_BLACK ((color)0x000000FF)

static inline bool rect_is_empty(rect r) { return !(r.w > 0 && r.h > 0); }
static inline point rect_center(rect r) { return (point){r.x + r.w / 2, r.y + r.h / 2}; }

static inline bool rect_equal(rect a, rect b) { return a.x == b.x && a.y == b.y && a.w == b.w && a.h == b.h; }

static inline bool rect_contains(rect r, point p) {
    return p.x >= r.x && p.x < r.x + r.w && p.y >= r.y && p.y < r.y + r.h;
}

// Negative amounts grow it.
static inline rect rect_inset(rect r, float x, float y) {
    return (rect){r.x + x, r.y + y, fmaxf(r.w - 2 * x, 0), fmaxf(r.h - 2 * y, 0)};
}

static inline rect rect_intersect(rect a, rect b) {
    float x = fmaxf(a.x, b.x), y = fmaxf(a.y, b.y);
    return (rect){x, y, fmaxf(fminf(a.x + a.w, b.x + b.w) - x, 0), fmaxf(fminf(a.y + a.h, b.y + b.h) - y, 0)};
}

// The smallest rectangle around both. An empty one does not count.
static inline rect rect_union(rect a, rect b) {
    if (rect_is_empty(a)) return b;
    if (rect_is_empty(b)) return a;
    float x = fminf(a.x, b.x), y = fminf(a.y, b.y);
    return (rect){x, y, fmaxf(a.x + a.w, b.x + b.w) - x, fmaxf(a.y + a.h, b.y + b.h) - y};
}

// In pixels, with each edge on the nearest one.
static inline rect rect_snap(rect r, float scale) {
    float x = roundf(r.x * scale), y = roundf(r.y * scale);
    return (rect){x, y, roundf((r.x + r.w) * scale) - x, roundf((r.y + r.h) * scale) - y};
}

// The whole pixels that a rectangle in pixels touches.
static inline rect rect_outer(rect r) {
    float x = floorf(r.x), y = floorf(r.y);
    return (rect){x, y, ceilf(r.x + r.w) - x, ceilf(r.y + r.h) - y};
}

static inline bool rect_covers(rect outer, rect inner) {
    return outer.x <= inner.x && outer.y <= inner.y && outer.x + outer.w >= inner.x + inner.w &&
           outer.y + outer.h >= inner.y + inner.h;
}

// From `a` at 0 to `b` at 1, alpha included.
static inline color color_mix(color a, color b, float amount) {
    float t = fminf(fmaxf(amount, 0), 1);
    color mixed = 0;
    for (int shift = 0; shift < 32; shift += 8)
        mixed |= (color)lroundf((float)(a >> shift & 0xFF) * (1 - t) + (float)(b >> shift & 0xFF) * t)
                 << shift;
    return mixed;
}

// The same colour with its alpha multiplied by `opacity`, 0 to 1.
static inline color color_fade(color c, float opacity) { return color_mix(c & 0xFFFFFF00, c, opacity); }
