#include "common/base/picture.h"

#include <png.h>

bool picture_save(const char *path, uint32_t width, uint32_t height, const uint8_t *rgba, failure *why) {
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = width,
                       .height = height,
                       .format = PNG_FORMAT_RGBA,
                       .flags = PNG_IMAGE_FLAG_FAST};
    return png_image_write_to_file(&image, path, 0, rgba, 0, NULL) ||
           failed(why, "cannot write %s: %s", path, image.message);
}
