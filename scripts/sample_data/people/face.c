// Paints faces. A texel cannot mix two ramps of the palette, so every edge is softened within one ramp: skin
// fades to ink, and ink to the white of the eye.
#include "scripts/sample_data/people/face.h"

#include "common/base/random.h"

// Landmarks, in millimetres out from the centre line and up from the ground.
enum {
    HALF_FACE = 76,
    EYE_X = 36,
    EYE_Z = 1657,
    CHEEK_X = 46,
    CHEEK_Z = 1624,
    NOSE_Z = 1622,
    MOUTH_Z = 1591
};

// The nose strip is stored upside down, so that each strip meets the next at the same v.
static const struct {
    float top_row, bottom_row, texels_per_mm;
    image_format format;
} strips[STRIP_COUNT] = {
    [MOUTH_STRIP] = {NOSE_STRIP_BOTTOM * 1000, 1570, 2, FORMAT_INDEX8},
    [NOSE_STRIP] = {NOSE_STRIP_BOTTOM * 1000, EYE_STRIP_BOTTOM * 1000, 1.5f, FORMAT_INDEX8},
    [EYE_STRIP] = {1698, EYE_STRIP_BOTTOM * 1000, 2, FORMAT_INDEX16},
};

float face_strip_u(float x) { return fabsf(x) * 1000 / HALF_FACE; }
float face_strip_v(strip s, float z) {
    return (z * 1000 - strips[s].top_row) / (strips[s].bottom_row - strips[s].top_row);
}
strip face_strip_above(float z) {
    return z < NOSE_STRIP_BOTTOM ? MOUTH_STRIP : z < EYE_STRIP_BOTTOM ? NOSE_STRIP : EYE_STRIP;
}

// 1 inside a shape and 0 outside it, given the distance out from its edge.
static float inside(float distance) { return saturate(0.5f - distance * 1.4f); }

// 1 at the centre of an ellipse, fading to 0 at its edge.
static float blot(float x, float z, float half_width, float half_height) {
    float out = x * x / (half_width * half_width) + z * z / (half_height * half_height);
    return out < 1 ? (1 - out) * (1 - out) : 0;
}

static uint16_t skin_under(material over, float amount, float tone) {
    return amount > 0.04f ? materials_palette_index(over, amount) : materials_palette_index(SKIN, tone);
}

// `open` is 1 well inside the lids; `below_lid` is the distance down from the upper one.
static uint16_t eyeball(float x, float z, float open, float below_lid) {
    const float iris = 8.6f, pupil = 3.7f;
    float out = hypotf(x + 1, z - 1.2f), lit = open * lerp(0.62f, 1, smoothstep(0, 4.5f, below_lid));
    float glint = inside(hypotf(x + 1, z - 4.4f) - 1.7f);
    if (glint > 0.3f) return materials_palette_index(WHITE, glint * open);
    if (out > iris - 0.4f) return materials_palette_index(WHITE, lit * inside(iris - out));
    float rim = smoothstep(iris, iris - 2.4f, out), depth = lerp(1.3f, 0.6f, smoothstep(-7, 6, z));
    return materials_palette_index(IRIS, lit * rim * depth * inside(pupil - out));
}

static float brow_cover(const eye_design *d, float x, float z) {
    float t = (x + 20) / 45, along = saturate(t);
    float spine =
        20.5f + d->brow_arch * sinf(along * along * 1.1f + along * 1.9f) + d->brow_slant * (along - 0.5f);
    float half = d->brow_weight * lerp(1, 0.25f, along * along);
    return inside(hypotf(z - spine, (t - along) * 45) - half);
}

static uint16_t empty_socket(const eye_design *d, float x, float z) {
    float out = hypotf(x / d->width, (z - d->slant * x) / d->upper), spark = hypotf(x + 1, z);
    if (spark < d->lower)
        return materials_palette_index(IRIS, BRIGHTEST * smoothstep(d->lower, d->lower * 0.3f, spark));
    return skin_under(INK, smoothstep(1.25f, 0.8f, out), 1);
}

// The lids are two arcs, `upper` and `lower`, that meet at the corners.
static uint16_t eye_texel(const void *design, float x, float z) {
    const eye_design *d = design;
    x -= EYE_X;
    z -= EYE_Z;
    if (d->hollow >= 1) return empty_socket(d, x, z);
    float brow = d->brow_weight > 0 ? brow_cover(d, x, z) : 0;
    if (brow > 0.6f) return materials_palette_index(HAIR, 0.62f);

    float t = x / d->width, bulge = 1 - t * t, level = z - d->slant * x;
    float upper = d->upper * bulge * (1 - 0.22f * t) * (1 + 0.3f * t * t),
          lower = -d->lower * bulge * (1 + 0.2f * t);
    float open = inside(fmaxf(level - upper, lower - level));
    if (open > 0.02f && level < upper + 0.4f && level > lower + 0.3f)
        return eyeball(x, z, open, upper - level);

    float thickness =
        d->lashes * lerp(0.5f, 1.3f, saturate(t / 2 + 0.5f)) * smoothstep(1.22f, 0.95f, fabsf(t));
    float lashes = inside(fabsf(level - fmaxf(upper, 0) - thickness / 2) - thickness / 2 - 0.2f) *
                   saturate(thickness * 2);
    float rim = 0.4f * inside(fabsf(level - lower) - 0.5f) * saturate(bulge * 6);
    float crease = inside(fabsf(level - upper - d->lashes - 2.6f) - 0.4f) * saturate(bulge * 2);
    float socket = (0.13f + 0.4f * d->hollow) * blot(x + 3, z - 4, 31, 20);
    return skin_under(INK, fmaxf(lashes, rim), 1 - socket - 0.16f * crease - 0.7f * brow);
}

static float freckles(float x, float z) {
    rng cell = {(uint64_t)(x / 5) * 1000 + (uint64_t)(z / 5)};
    float across = fmodf(x, 5) - 1.2f - 2.6f * (float)rng_unit(&cell);
    float up = fmodf(z, 5) - 1.2f - 2.6f * (float)rng_unit(&cell);
    return inside(hypotf(across, up) - 0.7f) * saturate(3 * blot(x - 30, z - NOSE_Z - 8, 34, 11));
}

static uint16_t nose_texel(const void *design, float x, float z) {
    const nose_design *d = design;
    float tone = 1 - 0.3f * blot(x, z - NOSE_Z + 8, d->width + 6, 6);
    if (d->missing) {
        float hole = inside(hypotf((x - 4.4f + (z - NOSE_Z) * 0.2f) * 2.2f, z - NOSE_Z) - 8);
        if (hole > 0) return skin_under(INK, hole, 1);
    }
    switch (d->cheeks) {
    case FRECKLED: return materials_palette_index(SKIN, tone - 0.3f * freckles(x, z));
    case SUNKEN:
        return materials_palette_index(
            SKIN, tone - 0.3f * blot(x - CHEEK_X - 6, z - CHEEK_Z + 7 - (x - CHEEK_X) * 0.35f, 22, 9));
    case STRIPED: {
        float taper = 2.6f * smoothstep(22, 50, x) * smoothstep(HALF_FACE - 1, 62, x),
              line = z - CHEEK_Z - 2 - (x - CHEEK_X) * 0.14f;
        return skin_under(MARKING, inside(fabsf(fabsf(line) - 5) - taper + 0.4f), tone);
    }
    case BLUSHING: return skin_under(LIPS, 0.26f * blot(x - CHEEK_X, z - CHEEK_Z, 25, 16), tone);
    default: return materials_palette_index(SKIN, tone);
    }
}

static uint16_t bared_teeth(const mouth_design *d, float x, float level) {
    float gape = d->parted * sqrtf(saturate(1 - x * x / (d->width * d->width))) - fabsf(level);
    float tooth = inside(fabsf(fmodf(x, 6) - 3) - 2.4f) * inside(0.6f - fabsf(level)) * inside(1.2f - gape);
    return tooth > 0.02f ? materials_palette_index(WHITE, tooth)
                         : skin_under(INK, smoothstep(-1.5f, 0.4f, gape - fmaxf(x - d->width + 1.5f, 0)), 1);
}

static uint16_t mouth_texel(const void *design, float x, float z) {
    const mouth_design *d = design;
    float t = x / d->width, bulge = saturate(1 - t * t), level = z - MOUTH_Z - d->smile * t * t;
    if (d->bared) return bared_teeth(d, x, level);

    float gap = d->parted * bulge, teeth = inside(fmaxf(level + 0.6f, -gap - level));
    if (teeth > 0.4f && gap > 1) return materials_palette_index(WHITE, teeth * lerp(0.6f, 1, bulge));
    float line = inside(fabsf(level) - 0.45f - 0.35f * blot(t - 0.95f, 0, 0.2f, 1)) * smoothstep(1.12f, 1, t);
    if (line > 0.45f) return materials_palette_index(INK, 0.72f * line);

    float bow = 1 - 0.3f * blot(x, 0, 5, 1), top = d->upper * bulge * bow,
          bottom = -gap - d->lower * bulge * (1 - 0.3f * t * t);
    float lips = smoothstep(0.9f, -0.5f, fmaxf(level - top, bottom - level)) * saturate(bulge * 8);
    float gloss = level > 0 ? 1 : 0.85f - 0.35f * blot(x, level + gap + d->lower / 2, 9, 2);
    return skin_under(LIPS, lips * gloss * d->color,
                      1 - 0.14f * blot(x, level + gap + d->lower + 3, 15, 4) - 0.4f * line);
}

static uint32_t paint_strip(archive *portal, strip s, uint16_t (*texel)(const void *, float, float),
                            const void *design) {
    float top = strips[s].top_row, bottom = strips[s].bottom_row, density = strips[s].texels_per_mm;
    image picture = {.width = (uint32_t)(HALF_FACE * density),
                     .height = (uint32_t)(fabsf(top - bottom) * density + 0.5f),
                     .format = strips[s].format,
                     .palette = BASE_PALETTE};
    for (uint32_t row = 0; row < picture.height; row++) {
        for (uint32_t column = 0; column < picture.width; column++) {
            // The last row and column stretch over the rest of the head.
            bool edge = row == 0 || row + 1 == picture.height || column + 1 == picture.width;
            float z = lerp(top, bottom, ((float)row + 0.5f) / (float)picture.height);
            uint16_t index =
                edge ? materials_palette_index(SKIN, 1) : texel(design, ((float)column + 0.5f) / density, z);
            buffer_add(&picture.pixels, &index, picture.format == FORMAT_INDEX16 ? 2 : 1);
        }
    }
    return image_write_texture(portal, &picture);
}

uint32_t face_paint_eyes(archive *portal, const eye_design *design) {
    return paint_strip(portal, EYE_STRIP, eye_texel, design);
}
uint32_t face_paint_nose(archive *portal, const nose_design *design) {
    return paint_strip(portal, NOSE_STRIP, nose_texel, design);
}
uint32_t face_paint_mouth(archive *portal, const mouth_design *design) {
    return paint_strip(portal, MOUTH_STRIP, mouth_texel, design);
}
