// Paints backdrops. They are left soft, like the background of a portrait, so that the figure stands out.
#include "scripts/sample_data/people/backdrop.h"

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
                fmaxf(highest, lerp(0.35f, 1, jitter(cell, ridge + RIDGES)) * (1 - powf(off, sharpness)));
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
static rgb far_ground(const landscape *view) {
    return rgb_mix(rgb_of(view->ground), rgb_of(view->land), 0.45f);
}

static rgb sky_at(const landscape *view, float x, float z) {
    float from_sun = hypotf(x + 1.42f, z - 3.15f);
    rgb sky = rgb_mix(rgb_of(view->horizon), rgb_of(view->zenith), smoothstep(1.2f, wall_height, z));
    return rgb_mix(sky, rgb_of(view->sun),
                   0.35f * smoothstep(1.5f, 0, from_sun) + 0.6f * smoothstep(0.33f, 0.30f, from_sun));
}

void backdrop_paint_landscape(image *picture, const landscape *view, float left, float top) {
    static const float feet[RIDGES] = {1.45f, 1.05f, 0.6f, 0.15f}; // from the farthest
    const float pixel = top / (float)picture->height;
    uint32_t *pixels =
        (uint32_t *)buffer_extend(&picture->pixels, sizeof *pixels * picture->width * picture->height);
    rgb haze = rgb_of(view->horizon), land = rgb_of(view->land), ground = far_ground(view);
    for (uint32_t column = 0; column < picture->width; column++) {
        float x = ((float)column + 0.5f) * pixel + left, crests[RIDGES];
        for (int i = 0; i < RIDGES; i++)
            crests[i] = feet[i] + rise(i < RIDGES / 2 ? view->far : view->near, x, i);
        for (uint32_t row = 0; row < picture->height; row++) {
            float z = top - ((float)row + 0.5f) * pixel;
            rgb color = sky_at(view, x, z);
            for (int i = 0; i < RIDGES; i++) {
                if (z > crests[i] + pixel) continue;
                float solidity =
                    (float)(i + 1) / RIDGES * lerp(0.72f, 1, smoothstep(feet[i] - 0.4f, feet[i] + 0.4f, z));
                color = rgb_mix(color, rgb_mix(haze, land, solidity),
                                smoothstep(crests[i] + pixel, crests[i] - 2 * pixel, z));
            }
            pixels[row * picture->width + column] =
                image_argb(rgb_mix(color, ground, smoothstep(0.3f, 0.02f, z)), 1);
        }
    }
}

static uint32_t paint_wall(archive *portal, const landscape *view) {
    image picture = {.width = WALL_PIXELS,
                     .height = (uint32_t)(WALL_PIXELS * wall_height / wall_width),
                     .format = FORMAT_JPEG};
    backdrop_paint_landscape(&picture, view, -wall_width / 2, wall_height);
    return image_write_texture(portal, &picture);
}

// A round of paving, with the figure's shadow on it.
static uint32_t paint_floor(archive *portal, const landscape *view) {
    image picture = {.width = FLOOR_PIXELS, .height = FLOOR_PIXELS, .format = FORMAT_JPEG};
    rgb near = rgb_of(view->ground), far = far_ground(view),
        stone = rgb_mix(near, (rgb){190, 182, 170}, 0.4f);
    for (int row = 0; row < FLOOR_PIXELS; row++) {
        for (int column = 0; column < FLOOR_PIXELS; column++) {
            float out =
                hypotf((float)column + 0.5f - FLOOR_PIXELS / 2.0f, (float)row + 0.5f - FLOOR_PIXELS / 2.0f) *
                floor_width / FLOOR_PIXELS;
            rgb color = rgb_mix(rgb_mix(near, far, smoothstep(0.9f, floor_width * 0.47f, out)), stone,
                                smoothstep(0.86f, 0.82f, out));
            float shadow =
                0.55f * smoothstep(0.55f + view->extra_shadow, 0.08f + view->extra_shadow / 2, out) +
                0.2f * smoothstep(0.04f, 0, fabsf(out - 0.7f)) +
                0.25f * smoothstep(0.06f, 0, fabsf(out - 0.87f));
            buffer_add_u32(&picture.pixels, image_argb(rgb_mix(color, (rgb){8, 8, 16}, shadow), 1));
        }
    }
    return image_write_texture(portal, &picture);
}

uint32_t backdrop_write(const material_set *materials, const landscape *view, float size) {
    enum { PANELS = 7 };
    uint32_t wall_surface = image_write_surface(materials->portal, paint_wall(materials->portal, view), 1);
    uint32_t floor_surface = image_write_surface(materials->portal, paint_floor(materials->portal, view), 1);
    grid wall = {.rows = 2, .columns = PANELS + 1, .has_uvs = true, .surfaces = {wall_surface}};
    grid floor = {.rows = 2, .columns = 2, .has_uvs = true, .surfaces = {floor_surface}};
    for (int row = 0; row < 2; row++) {
        float z = (float)row * 2 * wall_height, y = row ? wall_distance : -floor_width;
        for (int column = 0; column <= PANELS; column++) {
            float x = ((float)column - PANELS / 2.0f) * wall_width;
            wall.points[row][column] =
                (struct grid_point){{{x, wall_distance, z}}, (float)(1 - column % 2), 1 - z / wall_height};
            if (column % PANELS == 0)
                floor.points[row][column / PANELS] =
                    (struct grid_point){{{x, y, 0}}, x / floor_width + 0.5f, y / floor_width + 0.5f};
        }
    }
    mesh m = {.materials = materials};
    mesh_add(&m, &wall);
    mesh_add(&m, &floor);
    uint32_t id = mesh_write(&m);
    return motion_write_setup(materials->portal, 0, &id, 1, (body_scale){size, size, size});
}
