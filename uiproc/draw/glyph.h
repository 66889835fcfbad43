// Single glyphs, for measuring and for the atlas.
#pragma once

#include "uiproc/draw/font.h"

typedef struct {
    const font *font;
    uint32_t code;
    float scale;
    uint32_t phase;   // how far right of a whole pixel the pen is, in GLYPH_PHASES parts
    uint32_t outline; // 1 for the outline rather than the glyph
} glyph_request;

enum { GLYPH_PHASES = 4 };

typedef struct {
    int left, top; // pixels from the pen on the baseline
    uint32_t width, height;
    uint8_t *alpha;
} glyph_pixels;

float glyph_advance(const font *f, uint32_t code);
// What to add to the pen between two characters. `left` is 0 at the start of a line.
float glyph_kerning(const font *f, uint32_t left, uint32_t right);
glyph_pixels glyph_render(const glyph_request *request, arena *memory);

bool font_is_bitmap(const font *f);
const char *font_ellipsis(const font *f);
float font_overhang(const font *f); // how far ink may reach outside a line's rectangle
