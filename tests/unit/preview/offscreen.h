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
} frame_pixels;

// A cmocka group's state is a painter.
int open_painter(void **state);
int close_painter(void **state);

// The pixels are valid until the next call.
frame_pixels render_offscreen(painter *p, const draw_list *list, const char *dat_dir);

rgb pixel_at(frame_pixels frame, int x, int y);

typedef bool pixel_test(rgb pixel);

size_t count_pixels(frame_pixels frame, rect area, pixel_test *test);
rect find_pixels(frame_pixels frame, rect area, pixel_test *test); // the least rectangle around them

static inline rect all_of(frame_pixels frame) {
    return (rect){0, 0, (float)frame.width, (float)frame.height};
}
