// Writes pictures.
#include "scripts/sample_data/writer/image.h"

#include <stdlib.h>
#include <turbojpeg.h>

#include "scripts/sample_data/writer/encode.h"

enum { IMAGE_KIND = 0x06000000, CATEGORY = 6, JPEG_QUALITY = 92 };
enum { TEXTURE_KIND = 0x05000000, TEXTURE_2D = 2, SURFACE_KIND = 0x08000000, SURFACE_TEXTURED = 2 };

static uint32_t byte_of(float value) { return (uint32_t)(saturate(value / 255) * 255 + 0.5f); }

uint32_t image_argb(rgb color, float alpha) {
    return byte_of(alpha * 255) << 24 | byte_of(color.r) << 16 | byte_of(color.g) << 8 | byte_of(color.b);
}

static void put_jpeg(buffer *file, const image *picture) {
    tjhandle compressor = tjInitCompress();
    unsigned char *bytes = NULL;
    unsigned long size = 0;
    if (tjCompress2(compressor, picture->pixels.data, (int)picture->width, 0, (int)picture->height, TJPF_BGRX,
                    &bytes, &size, TJSAMP_444, JPEG_QUALITY, 0))
        abort();                                          // only for want of memory
    ENCODE_U32S(file, 0, 0, FORMAT_JPEG, (uint32_t)size); // a JPEG states its own size
    buffer_add(file, bytes, size);
    tjFree(bytes);
    tjDestroy(compressor);
}

uint32_t image_write(archive *portal, image *picture) {
    buffer file = archive_begin_file(archive_id_or_new(portal, picture->id, IMAGE_KIND));
    buffer_add_u32(&file, CATEGORY);
    if (picture->format == FORMAT_JPEG) {
        put_jpeg(&file, picture);
    } else {
        ENCODE_U32S(&file, picture->width, picture->height, picture->format, (uint32_t)picture->pixels.size);
        buffer_add(&file, picture->pixels.data, picture->pixels.size);
    }
    if (picture->palette) buffer_add_u32(&file, picture->palette);
    buffer_free(&picture->pixels);
    return archive_end_file(portal, &file);
}

uint32_t image_write_texture(archive *portal, image *picture) {
    buffer file = archive_begin_file(archive_new_id(portal, TEXTURE_KIND));
    buffer_add_u32(&file, 0);
    buffer_add_u8(&file, TEXTURE_2D);
    uint32_t image_id = image_write(portal, picture);
    ENCODE_U32S(&file, 1, image_id);
    return archive_end_file(portal, &file);
}

uint32_t image_write_surface(archive *portal, uint32_t texture, float glow) {
    uint32_t id = archive_new_id(portal, SURFACE_KIND);
    buffer file = {0};
    ENCODE_U32S(&file, SURFACE_TEXTURED, texture, 0);
    ENCODE_F32S(&file, 0, glow, 1 - glow);
    archive_add(portal, id, buffer_span(&file));
    buffer_free(&file);
    return id;
}
