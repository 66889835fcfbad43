// The game's bitmap fonts.
#pragma once

#include "common/dat/types.h"

// Drawn at (pen + before, line top + top); the pen then moves by before + width + after.
typedef struct {
    uint32_t code;
    uint16_t x, y; // in the atlases
    uint8_t width, height;
    int8_t before, after, top;
} dat_glyph;

typedef struct {
    uint32_t max_char_height, max_char_width; // the first is the line height
    DAT_LIST(dat_glyph) glyphs;               // by ascending code
    uint32_t border_x, border_y, baseline;
    dat_id foreground; // an alpha-only image
    dat_id background; // the outlines, or 0: a glyph's rectangle there is larger by the border on each side
} dat_font;

const dat_font *dat_get_font(dat_set *set, dat_id id, failure *why);
