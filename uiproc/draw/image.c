// Pixels for the draw list.
#include "uiproc/draw/image.h"

#include <stdatomic.h>

#include "common/base/memory.h"

draw_image *draw_image_new(uint32_t width, uint32_t height, const uint8_t *rgba) {
    static atomic_uint_fast64_t last_serial;
    size_t size = (size_t)width * height * 4;
    draw_image *image = reallocate(NULL, 1, sizeof *image + size);
    *image = (draw_image){.serial = ++last_serial, .width = width, .height = height, .opaque = true};
    for (size_t at = 0; at < size; at += 4) {
        unsigned alpha = image->rgba[at + 3] = rgba[at + 3];
        for (size_t i = at; i < at + 3; i++) image->rgba[i] = (uint8_t)((rgba[i] * alpha + 127) / 255);
        image->opaque &= alpha == 255;
    }
    return image;
}
