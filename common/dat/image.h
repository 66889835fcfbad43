// RenderSurfaces: the game's pictures, in all their pixel formats. The set keeps no pixels.
#pragma once

#include "common/base/bytes.h"
#include "common/dat/palette.h"

enum { DAT_MAX_IMAGE_SIDE = 4096 };

typedef struct {
    uint32_t width, height; // a JPEG's true size too
    uint32_t format;
    bool indexed;
    dat_id palette; // of an indexed image
} dat_image;

const dat_image *dat_get_image(dat_set *set, dat_id id, failure *why);

// Both apply to indexed images only.
typedef struct {
    const dat_palette *palette; // NULL: the image's own. Indices past its end come out clear.
    bool clipmap;               // indices 0 to 7 come out clear
} dat_image_options;

typedef struct {
    uint32_t width, height;
    uint8_t *rgba; // top row first, not premultiplied; the caller frees it with free()
} dat_pixels;

// An alpha-only image, such as a font's atlas, comes out white.
bool dat_image_decode(dat_set *set, dat_id id, dat_image_options options, dat_pixels *out, failure *why);

// The same from the bytes of a file that has already been read.
bool dat_image_decode_file(dat_set *set, dat_id id, span file, dat_image_options options, dat_pixels *out,
                           failure *why);
