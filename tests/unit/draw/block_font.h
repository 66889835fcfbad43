// A bitmap font whose measures are easy to work out by hand.
#pragma once

#include "uiproc/draw/font.h"

// Every printable ASCII character is a solid block 8 wide and 10 high, advancing by 10 on a line of 12.
const font *block_font(font_library *fonts);

// A cmocka group's state is a font_library.
int open_fonts(void **state);
int close_fonts(void **state);
