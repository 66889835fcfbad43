// Paints backdrops. They are left soft, like the background of a portrait, so that the figure stands out.
#include "scripts/sample_data/people/scenery.h"

#include "common/base/random.h"
#include "scripts/sample_data/people/motion.h"

// The wall's picture, in metres. It is mirrored to each side for wide views, and its top row stretches
// upward.
enum { WALL_PIXELS = 384, FLOOR_PIXELS = 192, RIDGES = 4 };
static const float wall_width = 6, wall_height = 4.5f, wall_distance = 4.5f, floor_width = 5;

static float jitter(int cell, int ridge) {
    rng r = {(uint64_t)(cell + 1000) * 16 + (uint64_t)ridge};
    return (float)rng_unit(&r);
}

// Things in a row, `spacing` apart and of uneven height. `sharpness` is 1 for cones and grows toward flat
// tops.
static float row_of(float x, int ridge, float spacing, float half_width, float sharpness) {
    float highest = 0;
    for (int cell = (int)floorf(x / spacing) - 2, end = cell + 5; cell < end; cell++) {
        float off = fabsf(x - ((float)cell + jitter(cell, ridge)) * spacing) / half_width;
        if (off < 1)
            highest =
                fmaxf(highest, between(0.35f, 1, jitter(cell, ridge + RIDGES)) * (1 - powf(off, sharpness)));
    }
    return highest;
}

// How far a skyline rises above its foot.
static float rise(skyline kind, float x, int ridge) {
    float phase = (float)ridge * 2.1f,
          swell = 0.22f + 0.14f * sinf(x * 1.1f + phase) + 0.07f * sinf(x * 2.3f - phase);
    switch (kind) {
    case DUNES: return 0.4f * (1 - fabsf(sinf(x * 0.8f + phase + 0.4f * sinf(x * 1.6f + phase))));
    case PEAKS: return 0.95f * row_of(x, ridge, 1.1f, 1.1f, 0.9f) + 0.07f * row_of(x, ridge, 0.2f, 0.2f, 1);
    case FOREST: return swell * 0.6f + 0.5f * row_of(x, ridge, 0.2f, 0.12f, 0.9f);
    case TOWERS:
        return swell * 0.4f + 0.45f * row_of(x, ridge, 0.75f, 0.14f, 40) +
               0.4f * row_of(x, ridge, 0.75f, 0.14f, 0.9f) + 0.2f * row_of(x, ridge, 0.3f, 0.2f, 40);
    case SPIRES: return swell * 0.4f + 1.2f * row_of(x, ridge, 0.62f, 0.26f, 0.55f);
    default: return swell * 1.3f;
    }
}

// The colour in which the wall and the floor meet.
static rgb far_ground(const scene *s) { return rgb_mix(rgb_of(s->ground), rgb_of(s->land), 0.45f); }

static rgb sky_at(const scene *s, float x, float z) {
    float from_sun = hypotf(x + 1.42f, z - 3.15f);
    rgb sky = rgb_mix(rgb_of(s->horizon), rgb_of(s->zenith), ease_across(1.2f, wall_height, z));
    return rgb_mix(sky, rgb_of(s->sun),
                   0.35f * ease_across(1.5f, 0, from_sun) + 0.6f * ease_across(0.33f, 0.30f, from_sun));
}

void paint_scene(image *picture, const scene *s, float left, float top) {
    static const float feet[RIDGES] = {1.45f, 1.05f, 0.6f, 0.15f}; // from the farthest
    const float pixel = top / (float)picture->height;
    uint32_t *pixels =
        (uint32_t *)buffer_extend(&picture->pixels, sizeof *pixels * picture->width * picture->height);
    rgb haze = rgb_of(s->horizon), land = rgb_of(s->land), ground = far_ground(s);
    for (uint32_t column = 0; column < picture->width; column++) {
        float x = ((float)column + 0.5f) * pixel + left, crests[RIDGES];
        for (int i = 0; i < RIDGES; i++) crests[i] = feet[i] + rise(i < RIDGES / 2 ? s->far : s->near, x, i);
        for (uint32_t row = 0; row < picture->height; row++) {
            float z = top - ((float)row + 0.5f) * pixel;
            rgb colour = sky_at(s, x, z);
            for (int i = 0; i < RIDGES; i++) {
                if (z > crests[i] + pixel) continue;
                float solidity = (float)(i + 1) / RIDGES *
                                 between(0.72f, 1, ease_across(feet[i] - 0.4f, feet[i] + 0.4f, z));
                colour = rgb_mix(colour, rgb_mix(haze, land, solidity),
                                 ease_across(crests[i] + pixel, crests[i] - 2 * pixel, z));
            }
            pixels[row * picture->width + column] =
                argb_of(rgb_mix(colour, ground, ease_across(0.3f, 0.02f, z)), 1);
        }
    }
}

static uint32_t paint_wall(archive *portal, const scene *s) {
    image picture = {.width = WALL_PIXELS,
                     .height = (uint32_t)(WALL_PIXELS * wall_height / wall_width),
                     .format = FORMAT_JPEG};
    paint_scene(&picture, s, -wall_width / 2, wall_height);
    return texture_keep(portal, &picture);
}

// A round of paving, with the figure's shadow on it.
static uint32_t paint_floor(archive *portal, const scene *s) {
    image picture = {.width = FLOOR_PIXELS, .height = FLOOR_PIXELS, .format = FORMAT_JPEG};
    rgb near = rgb_of(s->ground), far = far_ground(s), stone = rgb_mix(near, (rgb){190, 182, 170}, 0.4f);
    for (int row = 0; row < FLOOR_PIXELS; row++) {
        for (int column = 0; column < FLOOR_PIXELS; column++) {
            float out =
                hypotf((float)column + 0.5f - FLOOR_PIXELS / 2.0f, (float)row + 0.5f - FLOOR_PIXELS / 2.0f) *
                floor_width / FLOOR_PIXELS;
            rgb colour = rgb_mix(rgb_mix(near, far, ease_across(0.9f, floor_width * 0.47f, out)), stone,
                                 ease_across(0.86f, 0.82f, out));
            float shadow = 0.55f * ease_across(0.55f + s->sprawl, 0.08f + s->sprawl / 2, out) +
                           0.2f * ease_across(0.04f, 0, fabsf(out - 0.7f)) +
                           0.25f * ease_across(0.06f, 0, fabsf(out - 0.87f));
            buffer_add_u32(&picture.pixels, argb_of(rgb_mix(colour, (rgb){8, 8, 16}, shadow), 1));
        }
    }
    return texture_keep(portal, &picture);
}

uint32_t make_backdrop(const studio *st, const scene *s, float size) {
    enum { PANELS = 7 };
    sheet wall = {.rows = 2,
                  .columns = PANELS + 1,
                  .pictured = true,
                  .surfaces = {surface_keep(st->portal, paint_wall(st->portal, s), 1)}};
    sheet floor = {.rows = 2,
                   .columns = 2,
                   .pictured = true,
                   .surfaces = {surface_keep(st->portal, paint_floor(st->portal, s), 1)}};
    for (int row = 0; row < 2; row++) {
        float z = (float)row * 2 * wall_height, y = row ? wall_distance : -floor_width;
        for (int column = 0; column <= PANELS; column++) {
            float x = ((float)column - PANELS / 2.0f) * wall_width;
            wall.spots[row][column] =
                (struct spot){{{x, wall_distance, z}}, (float)(1 - column % 2), 1 - z / wall_height};
            if (column % PANELS == 0)
                floor.spots[row][column / PANELS] =
                    (struct spot){{{x, y, 0}}, x / floor_width + 0.5f, y / floor_width + 0.5f};
        }
    }
    mesh m = {.studio = st};
    mesh_add(&m, &wall);
    mesh_add(&m, &floor);
    uint32_t id = mesh_keep(&m);
    return setup_keep(st->portal, &id, 1, (build){size, size, size});
}
