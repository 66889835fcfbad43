// Writes pictures, and mixes the colours that go into them.
#pragma once

#include <math.h>

#include "scripts/sample_data/writer/archive.h"

typedef struct {
    float r, g, b; // 0 to 255
} rgb;

static inline rgb rgb_of(uint32_t hex) {
    return (rgb){(float)(hex >> 16 & 255), (float)(hex >> 8 & 255), (float)(hex & 255)};
}

static inline float lerp(float from, float to, float t) { return from + (to - from) * t; }
static inline float saturate(float t) { return t < 0 ? 0 : t > 1 ? 1 : t; }

// 0 at `from` and before it, 1 at `to` and past it, and smooth in between.
static inline float smoothstep(float from, float to, float value) {
    float t = saturate((value - from) / (to - from));
    return t * t * (3 - 2 * t);
}

static inline rgb rgb_mix(rgb from, rgb to, float t) {
    return (rgb){lerp(from.r, to.r, t), lerp(from.g, to.g, t), lerp(from.b, to.b, t)};
}

uint32_t image_argb(rgb color, float alpha); // alpha from 0 to 1; everything is clamped

typedef enum {
    FORMAT_ARGB = 21,
    FORMAT_ALPHA = 28,
    FORMAT_INDEX8 = 41,
    FORMAT_INDEX16 = 101,
    FORMAT_LANDSCAPE_RGB = 243,
    FORMAT_LANDSCAPE_ALPHA = 244,
    FORMAT_JPEG = 500
} image_format;

typedef struct {
    uint32_t id; // 0: a new one
    uint32_t width, height;
    image_format format;
    buffer pixels;    // top row first. For a JPEG, argb words, which are compressed on the way
    uint32_t palette; // of an indexed image
} image;

// Adds a RenderSurface, frees the pixels and returns the id.
uint32_t image_write(archive *portal, image *picture);

uint32_t image_write_texture(archive *portal, image *picture); // a SurfaceTexture of that one image

// `glow` runs from 0, lit by the scene, to 1, shown just as it was painted.
uint32_t image_write_surface(archive *portal, uint32_t texture, float glow);
