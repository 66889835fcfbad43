#include "common/dat/image.h"

#include <stdlib.h>
#include <turbojpeg.h>

#include "common/dat/input.h"
#include "common/dat/pixels.h"
#include "common/dat/set.h"

enum { FORMAT_JPEG = 500, CLIPMAP_CLEAR_COLORS = 8, MAX_COLORS = 65536 };

typedef struct {
    dat_image image;
    size_t data_at, data_size; // within the file
} stored_image;

// A JPEG's RenderSurface gives its size as 0 by 0.
static void measure_jpeg(dat_input *in, span jpeg, dat_image *image) {
    tjhandle decoder = tjInitDecompress();
    int width = 0, height = 0, sampling, color_space;
    tjDecompressHeader3(decoder, jpeg.data, jpeg.size, &width, &height, &sampling, &color_space);
    tjDestroy(decoder);
    if (width <= 0 || height <= 0) dat_reject(in, "its JPEG has no valid header");
    image->width = (uint32_t)width;
    image->height = (uint32_t)height;
}

static void check_pixels(dat_input *in, const pixel_format *format, span data, dat_image *image) {
    if (image->format == FORMAT_JPEG)
        measure_jpeg(in, data, image);
    else if (!format)
        dat_reject(in, "it is in the unknown pixel format %u", image->format);
    if (!image->width || !image->height || image->width > DAT_MAX_IMAGE_SIDE ||
        image->height > DAT_MAX_IMAGE_SIDE)
        dat_reject(in, "it is %u by %u pixels, and a side must be 1 to %d", image->width, image->height,
                   DAT_MAX_IMAGE_SIDE);
    if (format && data.size < pixel_format_size(format, image->width, image->height))
        dat_reject(in, "%zu bytes are too few for its %u by %u pixels", data.size, image->width,
                   image->height);
}

static void decode_image(dat_input *in, void *out) {
    stored_image *stored = out;
    dat_image *image = &stored->image;
    reader_u32(&in->r); // category
    image->width = reader_u32(&in->r);
    image->height = reader_u32(&in->r);
    image->format = reader_u32(&in->r);
    stored->data_size = reader_u32(&in->r);
    stored->data_at = in->r.at;
    span data = {reader_bytes(&in->r, stored->data_size), stored->data_size};
    if (in->r.bad) return;

    const pixel_format *format = pixel_format_find(image->format);
    image->indexed = format && format->indexed;
    if (image->indexed) image->palette = reader_u32(&in->r);
    if (!data.size && !image->width && !image->height) { // a blank, which shows as one clear pixel
        image->width = 1;
        image->height = 1;
    } else {
        check_pixels(in, format, data, image);
    }
}

const dat_format dat_image_format = {"RenderSurface", IDS_WITH_TOP_BYTE(0x06), sizeof(stored_image),
                                     decode_image};

const dat_image *dat_get_image(dat_set *set, dat_id id, failure *why) {
    return dat_set_decoded(set, &dat_image_format, id, why);
}

// Stray bytes and the like only cause a warning from the library, and still give the right picture.
static bool convert_jpeg(span jpeg, const dat_image *image, uint8_t *out, failure *why) {
    tjhandle decoder = tjInitDecompress();
    bool done = tjDecompress2(decoder, jpeg.data, jpeg.size, out, (int)image->width, 0, (int)image->height,
                              TJPF_RGBA, TJFLAG_LIMITSCANS) == 0;
    if (!done) {
        const char *error = tjGetErrorStr2(decoder);
        done = tjGetErrorCode(decoder) == TJERR_WARNING && !strcasestr(error, "premature end");
        if (!done) failure_set(why, "%s", error);
    }
    tjDestroy(decoder);
    return done;
}

// The palette's colours, followed by a clear one for the indices that it lacks.
static rgba32 *color_table(const dat_palette *palette, bool clipmap, uint32_t *last) {
    *last = palette->count < MAX_COLORS ? (uint32_t)palette->count : MAX_COLORS;
    rgba32 *colors = memory_allocate(*last + 1, sizeof *colors);
    for (size_t i = clipmap ? CLIPMAP_CLEAR_COLORS : 0; i < *last; i++)
        colors[i] = rgba_from_argb(palette->items[i]);
    return colors;
}

static bool convert(dat_set *set, span data, const dat_image *image, dat_image_options options, void *out,
                    failure *why) {
    if (!data.size) {
        memset(out, 0, sizeof(rgba32));
        return true;
    }
    if (image->format == FORMAT_JPEG) return convert_jpeg(data, image, out, why);
    pixel_source source = {.data = data.data, .width = image->width, .height = image->height};
    if (image->indexed) {
        const dat_palette *palette =
            options.palette ? options.palette : dat_get_palette(set, image->palette, why);
        if (!palette) return false;
        source.colors = color_table(palette, options.clipmap, &source.last_color);
    }
    pixel_format_find(image->format)->convert(&source, out);
    free((void *)source.colors);
    return true;
}

bool dat_image_decode_file(dat_set *set, dat_id id, span file, dat_image_options options, dat_pixels *out,
                           failure *why) {
    *out = (dat_pixels){0};
    arena scratch = {0};
    const stored_image *stored = dat_decode(set, &dat_image_format, id, file, &scratch, why);
    if (stored) {
        const dat_image *image = &stored->image;
        uint8_t *rgba = memory_resize(NULL, (size_t)image->width * image->height, sizeof(rgba32));
        failure problem;
        if (convert(set, (span){file.data + stored->data_at, stored->data_size}, image, options, rgba,
                    &problem)) {
            *out = (dat_pixels){image->width, image->height, rgba};
        } else {
            failure_set(why, "RenderSurface 0x%08X cannot be shown: %s", id, problem.text);
            free(rgba);
        }
    }
    arena_free(&scratch);
    return out->rgba;
}

bool dat_image_decode(dat_set *set, dat_id id, dat_image_options options, dat_pixels *out, failure *why) {
    *out = (dat_pixels){0};
    if (!dat_format_covers(&dat_image_format, id, why)) return false;
    buffer file = {0};
    bool done = dat_set_read(set, id, &file, why);
    if (done) done = dat_image_decode_file(set, id, buffer_span(&file), options, out, why);
    buffer_free(&file);
    return done;
}
