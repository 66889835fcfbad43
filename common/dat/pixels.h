// Inside the DAT reader: the uncompressed and block-compressed pixel formats.
#pragma once

#include "common/dat/types.h"

typedef uint32_t rgba32; // the bytes R, G, B, A

typedef struct {
    const uint8_t *data;
    size_t width, height;
    const rgba32 *colors; // for an indexed format: a colour for each index up to `last_color`
    uint32_t last_color;  // larger indices get this colour too
} pixel_source;

typedef struct {
    uint32_t id;
    uint8_t block_side, block_size; // a block is a square of pixels; in most formats, of just one
    bool indexed;
    void (*convert)(const pixel_source *source, rgba32 *out);
} pixel_format;

const pixel_format *pixel_format_find(uint32_t id); // NULL for an unknown one
size_t pixel_format_size(const pixel_format *format, size_t width, size_t height);

static inline rgba32 rgba_from_argb(dat_argb color) {
    return (color & 0xFF00FF00) | (color >> 16 & 0xFF) | (color & 0xFF) << 16;
}
