// Rendering without a window, and looking at the pixels.
#pragma once

#include "tests/support/support.h"
#include "uiproc/painter.h"

typedef struct {
    int r, g, b;
} rgb;

typedef struct {
    int width, height;
    uint8_t *rgba;
} photo;

// A cmocka group's state is a painter.
int open_painter(void **state);
int close_painter(void **state);

// Lasts until the next one is taken.
photo take_photo(painter *p, const draw_list *list, const char *dat_dir);

rgb pixel_at(photo p, int x, int y);

typedef bool pixel_test(rgb pixel);

size_t count_pixels(photo p, rect area, pixel_test *test);
rect find_pixels(photo p, rect area, pixel_test *test); // the least rectangle around them

static inline rect all_of(photo p) { return (rect){0, 0, (float)p.width, (float)p.height}; }
