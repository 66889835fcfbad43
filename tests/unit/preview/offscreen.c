// Rendering without a window, and looking at the pixels.
#include "offscreen.h"

#include <stdlib.h>

static uint8_t *last_pixels;

int open_painter(void **state) {
    static painter p;
    failure why;
    *state = &p;
    if (painter_open_offscreen(&p, &why)) return 0;
    print_error("%s\n", why.text);
    return -1;
}

int close_painter(void **state) {
    painter_close(*state);
    free(last_pixels);
    return 0;
}

frame_pixels render_offscreen(painter *p, const draw_list *list, const char *dat_dir) {
    rect size = rect_snap(draw_clip(list), list->scale);
    painter_paint(p, list, dat_dir, (uint32_t)size.w, (uint32_t)size.h);
    free(last_pixels);
    last_pixels = renderer_read(p->renderer);
    return (frame_pixels){(int)size.w, (int)size.h, last_pixels};
}

rgb pixel_at(frame_pixels frame, int x, int y) {
    require(x >= 0 && x < frame.width && y >= 0 && y < frame.height);
    const uint8_t *at = &frame.rgba[(size_t)(y * frame.width + x) * 4];
    return (rgb){at[0], at[1], at[2]};
}

static size_t scan_pixels(frame_pixels frame, rect area, pixel_test *test, rect *around) {
    area = rect_intersect(rect_snap(area, 1), all_of(frame));
    size_t count = 0;
    for (int y = (int)area.y; y < (int)(area.y + area.h); y++) {
        for (int x = (int)area.x; x < (int)(area.x + area.w); x++) {
            if (!test(pixel_at(frame, x, y))) continue;
            if (around) *around = rect_union(*around, (rect){(float)x, (float)y, 1, 1});
            count++;
        }
    }
    return count;
}

size_t count_pixels(frame_pixels frame, rect area, pixel_test *test) {
    return scan_pixels(frame, area, test, NULL);
}

rect find_pixels(frame_pixels frame, rect area, pixel_test *test) {
    rect around = {0};
    scan_pixels(frame, area, test, &around);
    return around;
}
