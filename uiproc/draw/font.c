// One interface over scalable fonts and the game's bitmap fonts.
#include "uiproc/draw/font.h"

#include <stdlib.h>

#include "uiproc/draw/bitmap_font.h"
#include "uiproc/draw/glyph.h"
#include "uiproc/draw/typefaces.h"

enum { ELLIPSIS = 0x2026, NO_BREAK_SPACE = 0xA0 };

// Inter's metrics, in ems. Every face uses them, so that a fallback font does not change the layout.
static const float LINE_HEIGHT = 1.35f, CAPITAL_HEIGHT = 0.727f;

struct font {
    font *next;
    float line_height, baseline, overhang;
    const bitmap_font *bitmap; // if NULL, the rest applies
    typefaces *faces;
    font_weight weight;
    float size;
};

struct font_library {
    typefaces *faces;
    font *scalable;
    arena memory;
};

font_library *font_library_open(failure *why) {
    typefaces *faces = typefaces_open(why);
    if (!faces) return NULL;
    font_library *library = memory_allocate(1, sizeof *library);
    library->faces = faces;
    return library;
}

void font_library_close(font_library *library) {
    if (!library) return;
    typefaces_close(library->faces);
    arena_free(&library->memory);
    free(library);
}

const font *font_get(font_library *library, font_weight weight, float size) {
    size = roundf(fminf(fmaxf(size, 1), 200) * 4) / 4;
    for (const font *f = library->scalable; f; f = f->next)
        if (f->weight == weight && f->size == size) return f;

    font *f = arena_take(&library->memory, 1, sizeof *f);
    float line_height = roundf(size * LINE_HEIGHT);
    *f = (font){.next = library->scalable,
                .line_height = line_height,
                .baseline = roundf((line_height + size * CAPITAL_HEIGHT) / 2),
                .overhang = size / 2,
                .faces = library->faces,
                .weight = weight,
                .size = size};
    library->scalable = f;
    return f;
}

const font *font_from_bitmap(font_library *library, const bitmap_font_desc *desc) {
    font *f = arena_take(&library->memory, 1, sizeof *f);
    *f =
        (font){.line_height = fmaxf((float)desc->line_height, 1),
               .baseline = (float)desc->baseline,
               .overhang = (float)desc->line_height / 2 + fmaxf((float)desc->border_x, (float)desc->border_y),
               .bitmap = bitmap_font_copy(desc, &library->memory)};
    return f;
}

float font_line_height(const font *f) { return f->line_height; }
float font_baseline(const font *f) { return f->baseline; }
float font_overhang(const font *f) { return f->overhang; }
bool font_is_bitmap(const font *f) { return f->bitmap; }

const char *font_ellipsis(const font *f) {
    return f->bitmap && !bitmap_font_find(f->bitmap, ELLIPSIS) ? "..." : "…";
}

// Within a line, control characters are white space.
static uint32_t shown_as(uint32_t code) {
    return code < ' ' || (code >= 0x7F && code <= NO_BREAK_SPACE) ? ' ' : code;
}

float glyph_advance(const font *f, uint32_t code) {
    code = shown_as(code);
    return f->bitmap ? bitmap_font_advance(f->bitmap, code)
                     : typefaces_advance(f->faces, f->weight, code) * f->size;
}

float glyph_kerning(const font *f, uint32_t left, uint32_t right) {
    if (f->bitmap || !left) return 0;
    return typefaces_kerning(f->faces, f->weight, shown_as(left), shown_as(right)) * f->size;
}

glyph_pixels glyph_render(const glyph_request *request, arena *memory) {
    const font *f = request->font;
    glyph_request shown = *request;
    shown.code = shown_as(shown.code);
    if (f->bitmap) return bitmap_font_render(f->bitmap, &shown, memory);
    return shown.outline ? (glyph_pixels){0} : typefaces_render(f->faces, f->weight, f->size, &shown, memory);
}
