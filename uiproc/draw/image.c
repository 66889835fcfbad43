// Pixels for the draw list.
#include "uiproc/draw/image.h"

#include <stdatomic.h>
#include <string.h>

#include "common/base/memory.h"

uint64_t draw_image_next_serial(void) {
    static atomic_uint_fast64_t last;
    return atomic_fetch_add(&last, 1) + 1;
}

draw_image *draw_image_new(uint32_t width, uint32_t height, const uint8_t *rgba) {
    size_t size = (size_t)width * height * 4;
    draw_image *image = memory_resize(NULL, 1, sizeof *image + size);
    *image =
        (draw_image){.serial = draw_image_next_serial(), .width = width, .height = height, .opaque = true};
    if (size) memcpy(image->rgba, rgba, size);
    for (size_t at = 0; at < size; at += 4) {
        unsigned alpha = rgba[at + 3];
        if (alpha == 255) continue;
        for (size_t i = at; i < at + 3; i++) image->rgba[i] = (uint8_t)((rgba[i] * alpha + 127) / 255);
        image->opaque = false;
    }
    return image;
}

// It works on two channels at a time.
void draw_image_halve(const uint32_t *from, uint32_t width, uint32_t height, uint32_t *to) {
    const uint32_t even = 0x00FF00FF, rounding = 0x00020002;
    size_t right = width > 1, below = height > 1 ? width : 0;
    for (size_t y = 0; y < draw_image_half(height); y++) {
        const uint32_t *p = from + 2 * y * width;
        for (size_t x = 0; x < draw_image_half(width); x++) {
            uint32_t a = p[0], b = p[right], c = p[below], d = p[below + right];
            uint32_t low = (a & even) + (b & even) + (c & even) + (d & even) + rounding;
            uint32_t high = (a >> 8 & even) + (b >> 8 & even) + (c >> 8 & even) + (d >> 8 & even) + rounding;
            to[y * draw_image_half(width) + x] = (low >> 2 & even) | (high >> 2 & even) << 8;
            p += 2;
        }
    }
}
