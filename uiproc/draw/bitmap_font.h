// The game's bitmap fonts: rectangles on a sheet, enlarged to the window's scale.
#pragma once

#include "uiproc/draw/glyph.h"

typedef struct bitmap_font bitmap_font;

bitmap_font *bitmap_font_copy(const bitmap_font_desc *desc, arena *memory);
const bitmap_glyph *bitmap_font_find(const bitmap_font *f, uint32_t code); // or NULL
float bitmap_font_advance(const bitmap_font *f, uint32_t code);
glyph_pixels bitmap_font_render(const bitmap_font *f, const glyph_request *request, arena *memory);
