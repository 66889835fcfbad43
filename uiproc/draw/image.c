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
