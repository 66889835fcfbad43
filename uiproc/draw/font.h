// Fonts, and measuring and breaking text. Measures are in logical units and the same at every scale.
#pragma once

#include <stddef.h>

#include "common/base/failure.h"
#include "common/base/memory.h"
#include "uiproc/draw/geometry.h"

typedef struct font_library font_library;
typedef struct font font;

typedef enum { FONT_REGULAR, FONT_MEDIUM, FONT_SEMIBOLD, FONT_BOLD, FONT_WEIGHTS } font_weight;

// Inter, or else the machine's sans. Fails when the machine has no scalable font at all.
font_library *font_library_open(failure *why);
void font_library_close(font_library *library); // and every font that came from it

// `size` is the em, as CSS counts it. The same arguments give the same font, quickly. Digits share one width.
__attribute__((returns_nonnull)) const font *font_get(font_library *library, font_weight weight, float size);

typedef struct {
    uint16_t code, x, y;
    uint8_t width, height;
    int8_t before, after, top;
} bitmap_glyph;

// A font of the game's. One of its pixels is one logical unit.
typedef struct {
    uint32_t line_height, baseline;
    uint32_t border_x, border_y; // how far the outline reaches past a glyph
    const bitmap_glyph *glyphs;
    size_t glyph_count;
    struct {
        const uint8_t *alpha; // a byte a pixel; NULL when there is no outline
        uint32_t width, height;
    } foreground, outline;
} bitmap_font_desc;

// Copies what it is given. A glyph that lies outside its sheet is left blank.
__attribute__((returns_nonnull)) const font *font_from_bitmap(font_library *library,
                                                              const bitmap_font_desc *desc);

float font_line_height(const font *f);
float font_baseline(const font *f); // from the top of the line

// Text is UTF-8, and lengths and offsets count bytes. A length of TEXT_WHOLE means up to the terminator.
#define TEXT_WHOLE ((size_t)-1)

// The width of one line.
float font_text_width(const font *f, const char *text, size_t length);

// What kerning adds between the characters on either side of `offset`, for drawing a line in pieces.
float font_kerning_at(const font *f, const char *text, size_t offset);

// The boundary between characters that is nearest to `x`, for placing a caret.
size_t font_text_offset_at(const font *f, const char *text, size_t length, float x);

// `text` itself if it fits in `width`, and otherwise as much as does, ending in an ellipsis.
const char *font_ellipsize(arena *memory, const font *f, const char *text, float width);

typedef struct {
    const char *start;
    size_t length; // without the spaces or newline at the break
    float width;
} text_line;

// Takes the next line that fits `width` from *rest, breaking at newlines, after spaces and hyphens, and
// inside a word only if it must. False when no text is left.
bool font_next_line(const font *f, const char **rest, float width, text_line *line);

size_t font_count_lines(const font *f, const char *text, float width);
