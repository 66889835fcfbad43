#include "common/dat/pixels.h"

#include "common/base/bytes.h"

enum { DXT_SIDE = 4, DXT_PIXELS = 16 };

static rgba32 rgba(uint32_t r, uint32_t g, uint32_t b, uint32_t a) { return r | g << 8 | b << 16 | a << 24; }

static uint32_t load16(const uint8_t *p) { return p[0] | (uint32_t)p[1] << 8; }
static uint32_t load32(const uint8_t *p) { return load16(p) | load16(p + 2) << 16; }
static uint64_t load64(const uint8_t *p) { return load32(p) | (uint64_t)load32(p + 4) << 32; }

static rgba32 from_565(uint32_t v) {
    uint32_t r = v >> 11, g = v >> 5 & 63, b = v & 31;
    return rgba(r << 3 | r >> 2, g << 2 | g >> 4, b << 3 | b >> 2, 255);
}

static rgba32 from_4444(uint32_t v) { return rgba(v >> 8 & 15, v >> 4 & 15, v & 15, v >> 12) * 17; }

static rgba32 from_index(const pixel_source *s, uint32_t index) {
    return s->colors[index < s->last_color ? index : s->last_color];
}

// Defines a converter from an expression for the pixel whose `size` bytes start at `p`.
#define CONVERTER(name, size, pixel)                                                                         \
    static void name(const pixel_source *source, rgba32 *restrict out) {                                     \
        const pixel_source s = *source;                                                                      \
        for (size_t i = 0; i < s.width * s.height; i++) {                                                    \
            const uint8_t *p = s.data + i * (size);                                                          \
            out[i] = (pixel);                                                                                \
        }                                                                                                    \
    }

CONVERTER(convert_bgr, 3, rgba(p[2], p[1], p[0], 255))
CONVERTER(convert_rgb, 3, rgba(p[0], p[1], p[2], 255))
CONVERTER(convert_bgra, 4, rgba_from_argb(load32(p)))
CONVERTER(convert_565, 2, from_565(load16(p)))
CONVERTER(convert_4444, 2, from_4444(load16(p)))
CONVERTER(convert_alpha, 1, rgba(255, 255, 255, *p))
CONVERTER(convert_index8, 1, from_index(&s, *p))
CONVERTER(convert_index16, 2, from_index(&s, load16(p)))

// An opaque colour that is `parts` - 1 parts a and one part b.
static rgba32 mix(rgba32 a, rgba32 b, uint32_t parts) {
    rgba32 mixed = rgba(0, 0, 0, 255);
    for (int shift = 0; shift < 24; shift += 8)
        mixed |= ((a >> shift & 255) * (parts - 1) + (b >> shift & 255)) / parts << shift;
    return mixed;
}

static void decode_colors(const uint8_t *block, bool may_be_clear, rgba32 out[DXT_PIXELS]) {
    rgba32 a = from_565(load16(block)), b = from_565(load16(block + 2));
    bool has_clear = may_be_clear && load16(block) <= load16(block + 2);
    rgba32 colors[] = {a, b, has_clear ? mix(a, b, 2) : mix(a, b, 3), has_clear ? 0 : mix(b, a, 3)};
    uint32_t choices = load32(block + 4);
    for (int i = 0; i < DXT_PIXELS; i++) out[i] = colors[choices >> 2 * i & 3];
}

static rgba32 with_alpha(rgba32 color, uint32_t alpha) { return (color & 0xFFFFFF) | alpha << 24; }

static void decode_dxt1(const uint8_t *block, rgba32 out[DXT_PIXELS]) { decode_colors(block, true, out); }

static void decode_dxt3(const uint8_t *block, rgba32 out[DXT_PIXELS]) {
    decode_colors(block + 8, false, out);
    uint64_t alphas = load64(block);
    for (int i = 0; i < DXT_PIXELS; i++) out[i] = with_alpha(out[i], (alphas >> 4 * i & 15) * 17);
}

static void decode_dxt5(const uint8_t *block, rgba32 out[DXT_PIXELS]) {
    decode_colors(block + 8, false, out);
    uint32_t a = block[0], b = block[1], alphas[] = {a, b, 0, 0, 0, 0, 0, 255};
    if (a > b) {
        for (uint32_t i = 1; i < 7; i++) alphas[i + 1] = ((7 - i) * a + i * b) / 7;
    } else {
        for (uint32_t i = 1; i < 5; i++) alphas[i + 1] = ((5 - i) * a + i * b) / 5;
    }
    uint64_t choices = load64(block) >> 16;
    for (int i = 0; i < DXT_PIXELS; i++) out[i] = with_alpha(out[i], alphas[choices >> 3 * i & 7]);
}

static void convert_blocks(const pixel_source *s, rgba32 *out, size_t block_size,
                           void (*decode)(const uint8_t *block, rgba32 out[DXT_PIXELS])) {
    const uint8_t *block = s->data;
    for (size_t y = 0; y < s->height; y += DXT_SIDE) {
        for (size_t x = 0; x < s->width; x += DXT_SIDE) {
            rgba32 pixels[DXT_PIXELS];
            decode(block, pixels);
            block += block_size;
            for (size_t row = 0; row < DXT_SIDE && y + row < s->height; row++) {
                rgba32 *to = out + (y + row) * s->width + x;
                if (x + DXT_SIDE <= s->width) // the usual case, which compiles to one instruction
                    memcpy(to, pixels + row * DXT_SIDE, DXT_SIDE * sizeof *to);
                else
                    memcpy(to, pixels + row * DXT_SIDE, (s->width - x) * sizeof *to);
            }
        }
    }
}

static void convert_dxt1(const pixel_source *s, rgba32 *out) { convert_blocks(s, out, 8, decode_dxt1); }
static void convert_dxt3(const pixel_source *s, rgba32 *out) { convert_blocks(s, out, 16, decode_dxt3); }
static void convert_dxt5(const pixel_source *s, rgba32 *out) { convert_blocks(s, out, 16, decode_dxt5); }

const pixel_format *pixel_format_find(uint32_t id) {
    static const pixel_format formats[] = {
        {20, 1, 3, false, convert_bgr},     // R8G8B8
        {21, 1, 4, false, convert_bgra},    // A8R8G8B8
        {23, 1, 2, false, convert_565},     // R5G6B5
        {26, 1, 2, false, convert_4444},    // A4R4G4B4
        {28, 1, 1, false, convert_alpha},   // A8
        {41, 1, 1, true, convert_index8},   // P8
        {101, 1, 2, true, convert_index16}, // INDEX16
        {243, 1, 3, false, convert_rgb},    // landscape colour
        {244, 1, 1, false, convert_alpha},  // landscape alpha
        {0x31545844, DXT_SIDE, 8, false, convert_dxt1},
        {0x33545844, DXT_SIDE, 16, false, convert_dxt3},
        {0x35545844, DXT_SIDE, 16, false, convert_dxt5},
    };
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (formats[i].id == id) return &formats[i];
    return NULL;
}

size_t pixel_format_size(const pixel_format *format, size_t width, size_t height) {
    size_t side = format->block_side;
    return (width + side - 1) / side * ((height + side - 1) / side) * format->block_size;
}
