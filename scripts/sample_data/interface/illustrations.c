// The interface's large pictures: two backgrounds, each heritage's homeland, and the map of towns.
#include "common/base/memory.h"
#include "scripts/sample_data/interface/assets.h"
#include "scripts/sample_data/interface/interface.h"
#include "scripts/sample_data/people/heritages.h"

enum { SCREEN_WIDTH = 800, SCREEN_HEIGHT = 600, MAP_SIDE = 471 };

static const rgb night = {18, 20, 30}, brass = {142, 118, 68};

static uint32_t *pixel_at(image *picture, uint32_t x, uint32_t y) {
    return (uint32_t *)picture->pixels.data + (size_t)y * picture->width + x;
}

// Darkens a rectangle by `veil`, and draws a line round it.
static void add_frame(image *picture, uint32_t left, uint32_t top, uint32_t width, uint32_t height,
                      float veil) {
    for (uint32_t y = 0; y < height; y++) {
        for (uint32_t x = 0; x < width; x++) {
            uint32_t *pixel = pixel_at(picture, left + x, top + y);
            if (x < 2 || y < 2 || x >= width - 2 || y >= height - 2)
                *pixel = image_argb(brass, 1);
            else if (veil > 0)
                *pixel = image_argb(rgb_mix(rgb_of(*pixel), night, veil), 1);
        }
    }
}

static void add_backgrounds(archive *portal) {
    static const landscape dusk = {.zenith = 0x1C2C58,
                                   .horizon = 0xE8A878,
                                   .sun = 0xFFE8B8,
                                   .land = 0x1A2438,
                                   .ground = 0x141A28,
                                   .far = PEAKS,
                                   .near = FOREST};
    static const landscape midnight = {.zenith = 0x14182A,
                                       .horizon = 0x30344E,
                                       .sun = 0x14182A,
                                       .land = 0x12141E,
                                       .ground = 0x12141E,
                                       .far = PEAKS,
                                       .near = FOREST};

    image select = {
        .id = SELECT_IMAGE, .width = SCREEN_WIDTH, .height = SCREEN_HEIGHT, .format = FORMAT_JPEG};
    backdrop_paint_landscape(&select, &dusk, -5.6f, 4.5f);
    add_frame(&select, 35, 203, 174, 338, 0.85f); // behind the list of characters
    image_write(portal, &select);

    image creation = {
        .id = CREATION_IMAGE, .width = SCREEN_WIDTH, .height = SCREEN_HEIGHT, .format = FORMAT_JPEG};
    backdrop_paint_landscape(&creation, &midnight, 0, 4.5f);
    add_frame(&creation, 66, 10, 700, 42, 0.7f); // behind the tabs
    image_write(portal, &creation);
}

static void add_homelands(archive *portal) {
    for (uint32_t i = 0; i < HERITAGE_COUNT; i++) {
        image picture = {
            .id = VARIANT_OF(HOMELAND_IMAGE, i), .width = 265, .height = 450, .format = FORMAT_JPEG};
        backdrop_paint_landscape(&picture, &heritage_designs[i].landscape, -1.9f, 3.9f);
        add_frame(&picture, 0, 0, picture.width, picture.height, 0);
        image_write(portal, &picture);
    }
}

// Above 0 on land. The coast is an invention that only has to keep the four towns dry.
static float land_height(float x, float y) {
    static const struct {
        float x, y, radius, height;
    } mounds[] = {{310, 135, 150, 1}, {378, 322, 112, 1},  {255, 310, 105, 0.9f}, {140, 385, 110, 0.8f},
                  {85, 85, 75, 1},    {70, 215, 48, 0.6f}, {150, 240, 40, 0.45f}};
    float height = -0.22f + 0.05f * sinf(x * 0.07f + 2 * sinf(y * 0.045f)) +
                   0.03f * sinf(y * 0.13f + 2 * sinf(x * 0.09f));
    for (size_t i = 0; i < COUNT_OF(mounds); i++) {
        float dx = x - mounds[i].x, dy = y - mounds[i].y,
              near = 1 - (dx * dx + dy * dy) / (mounds[i].radius * mounds[i].radius);
        if (near > 0) height += mounds[i].height * near * near;
    }
    return height;
}

static void add_map(archive *portal) {
    static const rgb deep = {26, 48, 76}, shallow = {52, 98, 122}, shore = {186, 166, 116},
                     wood = {70, 104, 68}, desert = {168, 128, 76};
    image map = {.id = MAP_IMAGE, .width = MAP_SIDE, .height = MAP_SIDE, .format = FORMAT_JPEG};
    for (int y = 0; y < MAP_SIDE; y++) {
        for (int x = 0; x < MAP_SIDE; x++) {
            float height = land_height((float)x, (float)y), terrace = floorf(height * 6) / 6;
            rgb inland = rgb_mix(wood, desert, smoothstep(190, 90, hypotf((float)x - 200, (float)y - 350)));
            rgb land =
                rgb_mix(shore, rgb_mix(inland, night, terrace * 0.4f), smoothstep(0.02f, 0.1f, height));
            rgb sea = rgb_mix(deep, shallow, smoothstep(-0.15f, 0, height));
            buffer_add_u32(&map.pixels,
                           image_argb(rgb_mix(sea, land, smoothstep(-0.008f, 0.008f, height)), 1));
        }
    }
    image_write(portal, &map);
}

void interface_add_illustrations(archive *portal) {
    add_backgrounds(portal);
    add_homelands(portal);
    add_map(portal);
}
