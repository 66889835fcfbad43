// A bitmap font whose measures are easy to work out by hand.
#include "blocks.h"

#include <string.h>

const font *block_font(font_library *fonts) {
    enum { SIDE = 16 };
    uint8_t solid[SIDE * SIDE];
    memset(solid, 255, sizeof solid);
    bitmap_glyph glyphs['~' - ' ' + 1];
    for (size_t i = 0; i < COUNT_OF(glyphs); i++)
        glyphs[i] = (bitmap_glyph){(uint16_t)('~' - i), 2, 2, 8, 10, 1, 1, 1};
    return font_from_bitmap(
        fonts, &(bitmap_font_desc){
                   12, 11, 1, 1, glyphs, COUNT_OF(glyphs), {solid, SIDE, SIDE}, {solid, SIDE, SIDE}});
}

int open_fonts(void **state) { return (*state = font_library_open(NULL)) ? 0 : -1; }

int close_fonts(void **state) {
    font_library_close(*state);
    return 0;
}
