// The machine's scalable fonts, through fontconfig and FreeType. Sizes and advances are in ems.
#pragma once

#include "uiproc/draw/glyph.h"

typedef struct typefaces typefaces;
typefaces *typefaces_open(failure *why);
void typefaces_close(typefaces *all);
float typefaces_advance(typefaces *all, font_weight weight, uint32_t code);
float typefaces_kerning(typefaces *all, font_weight weight, uint32_t left, uint32_t right);
glyph_pixels typefaces_render(typefaces *all, font_weight weight, float size, const glyph_request *request,
                              arena *memory);
