// A bitmap font whose measures are easy to work out by hand.
#include "block_font.h"

#include <string.h>

const font *block_font(font_library *fonts) {
    enum { SIDE = 16 };
    uint8_t solid[SIDE * SIDE];
    memset(solid, 255, sizeof solid);
    bitmap_glyph glyphs['~' - ' ' + 1];
    for (size_t i = 0; i < COUNT_OF(glyphs); i++)
        glyphs[i] = (bitmap_glyph){.code = (uint16_t)('~' - i),
                                   .x = 2,
                                   .y = 2,
                                   .width = 8,
                                   .height = 10,
                                   .before = 1,
                                   .after = 1,
                                   .top = 1};
    return font_from_bitmap(fonts, &(bitmap_font_desc){.line_height = 12,
                                                       .baseline = 11,
                                                       .border_x = 1,
                                                       .border_y = 1,
                                                       .glyphs = glyphs,
                                                       .glyph_count = COUNT_OF(glyphs),
                                                       .foreground = {solid, SIDE, SIDE},
                                                       .outline = {solid, SIDE, SIDE}});
}

int open_fonts(void **state) { return (*state = font_library_open(NULL)) ? 0 : -1; }

int close_fonts(void **state) {
    font_library_close(*state);
    return 0;
}
