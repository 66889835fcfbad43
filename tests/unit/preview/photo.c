// Rendering without a window, and looking at the pixels.
#include "photo.h"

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

photo take_photo(painter *p, const draw_list *list, const char *dat_dir) {
    rect size = rect_snap(draw_clip(list), list->scale);
    painter_paint(p, list, dat_dir, (uint32_t)size.w, (uint32_t)size.h);
    free(last_pixels);
    last_pixels = renderer_read(p->renderer);
    return (photo){(int)size.w, (int)size.h, last_pixels};
}

rgb pixel_at(photo p, int x, int y) {
    require(x >= 0 && x < p.width && y >= 0 && y < p.height);
    const uint8_t *at = &p.rgba[(size_t)(y * p.width + x) * 4];
    return (rgb){at[0], at[1], at[2]};
}

static size_t survey(photo p, rect area, pixel_test *test, rect *around) {
    area = rect_intersect(rect_snap(area, 1), all_of(p));
    size_t count = 0;
    for (int y = (int)area.y; y < (int)(area.y + area.h); y++) {
        for (int x = (int)area.x; x < (int)(area.x + area.w); x++) {
            if (!test(pixel_at(p, x, y))) continue;
            if (around) *around = rect_union(*around, (rect){(float)x, (float)y, 1, 1});
            count++;
        }
    }
    return count;
}

size_t count_pixels(photo p, rect area, pixel_test *test) { return survey(p, area, test, NULL); }

rect find_pixels(photo p, rect area, pixel_test *test) {
    rect around = {0};
    survey(p, area, test, &around);
    return around;
}
