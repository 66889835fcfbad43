#include "common/base/picture.h"

#include <png.h>

#include "common/base/memory.h"

bool picture_save(const char *path, uint32_t width, uint32_t height, const uint8_t *rgba, failure *why) {
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = width,
                       .height = height,
                       .format = PNG_FORMAT_RGBA,
                       .flags = PNG_IMAGE_FLAG_FAST};
    return png_image_write_to_file(&image, path, 0, rgba, 0, NULL) ||
           failed(why, "cannot write %s: %s", path, image.message);
}

bool picture_load(const char *path, uint32_t most, picture *out, failure *why) {
    png_image image = {.version = PNG_IMAGE_VERSION};
    *out = (picture){0};
    if (!png_image_begin_read_from_file(&image, path))
        return failed(why, "cannot read %s: %s", path, image.message);
    if (image.width > most || image.height > most) {
        png_image_free(&image);
        return failed(why, "%s is larger than the limit of %u pixels a side", path, most);
    }
    image.format = PNG_FORMAT_RGBA;
    *out = (picture){
        .width = image.width, .height = image.height, .rgba = memory_allocate(1, PNG_IMAGE_SIZE(image))};
    return png_image_finish_read(&image, NULL, out->rgba, 0, NULL) ||
           failed(why, "cannot read %s: %s", path, image.message);
}
