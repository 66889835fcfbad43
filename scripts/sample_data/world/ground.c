// How the land looks.
#include "scripts/sample_data/world/ground.h"

#include "scripts/sample_data/world/land.h"
#include "scripts/sample_data/world/noise.h"
#include "scripts/sample_data/world/props.h"
#include "scripts/sample_data/writer/image.h"
#include "scripts/sample_data/writer/region.h"

enum { SOUTH_WEST = 1, SOUTH_EAST = 2, NORTH_EAST = 4, MASK_SIDE = 128 };

// Each gives how far a point lies from what a mask covers, as a share of the square's side.
typedef float mask_distance(float east, float north);
static float from_corner(float east, float north) { return hypotf(east, north); }
static float from_diagonal(float east, float north) { return fabsf(east - north); }
static float from_road_end(float east, float north) { return east + north; }

static float from_side(float east, float north) {
    (void)east;
    return north;
}

// The overlay fades out around `reach`, along an edge that wanders except where it meets the next square.
static mask_spec write_mask(archive *portal, uint32_t code, mask_distance *distance, float reach, float blur,
                            int bumps) {
    image mask = {.width = MASK_SIDE, .height = MASK_SIDE, .format = FORMAT_LANDSCAPE_ALPHA};
    for (int y = 0; y < MASK_SIDE; y++) {
        for (int x = 0; x < MASK_SIDE; x++) {
            float east = (float)x / (MASK_SIDE - 1), north = 1 - (float)y / (MASK_SIDE - 1);
            float inside = smoothstep(0, 0.12f, 0.5f - fmaxf(fabsf(east - 0.5f), fabsf(north - 0.5f)));
            float wander = 3 * blur * inside * (noise_clouds(east, north, bumps) - 0.5f);
            float beneath = smoothstep(reach - blur, reach + blur, distance(east, north) + wander);
            buffer_add_u8(&mask.pixels, (uint8_t)lroundf(255 * beneath));
        }
    }
    return (mask_spec){code, image_write_texture(portal, &mask)};
}

static void add_masks(archive *portal, region_spec *region) {
    const float road = 0.115f, verge = 0.02f;
    for (int i = 0; i < 2; i++) {
        region->corners[i] = write_mask(portal, SOUTH_WEST, from_corner, 0.5f, 0.13f, 4 + i);
        region->sides[i] = write_mask(portal, SOUTH_WEST | SOUTH_EAST, from_side, 0.5f, 0.13f, 4 + i);
    }
    region->roads[0] = write_mask(portal, SOUTH_WEST | SOUTH_EAST, from_side, road, verge, 10);
    region->roads[1] = write_mask(portal, SOUTH_WEST | NORTH_EAST, from_diagonal, road, verge, 10);
    region->roads[2] = write_mask(portal, SOUTH_WEST, from_road_end, road, verge, 10);
}

// Anywhere within 11 m of its vertex, on ground that can be walked.
#define SOME(prop, how_often)                                                                                \
    {                                                                                                        \
        .model = (prop), .x = -11, .y = -11, .scatter = 22, .frequency = (how_often), .min_scale = 0.8f,     \
        .max_scale = 1.35f, .min_normal_z = 0.75f                                                            \
    }
#define SCENE(portal, ...)                                                                                   \
    region_write_scene(portal, (const scene_item_spec[]){__VA_ARGS__},                                       \
                       sizeof((const scene_item_spec[]){__VA_ARGS__}) / sizeof(scene_item_spec))

static terrain_spec terrain_of(const paint_set *paints, const char *name, paint p, uint32_t lowland,
                               uint32_t upland) {
    return (terrain_spec){.name = name,
                          .map_color = paints_color(p),
                          .texture = paints->textures[p],
                          .tiling = (uint32_t)lroundf(24 / paints_size(p)),
                          .scenes = {[LAND_LOWLAND] = lowland, [LAND_UPLAND] = upland}};
}

static void add_terrain(const paint_set *paints, region_spec *region) {
    archive *portal = paints->portal;
    uint32_t pasture = SCENE(portal, SOME(PROP_OAK, .25f), SOME(PROP_BIRCH, .15f), SOME(PROP_POPLAR, .12f),
                             SOME(PROP_BUSH, .4f), SOME(PROP_BOULDER, .08f), SOME(PROP_POPPIES, .7f),
                             SOME(PROP_LUPINS, .7f), SOME(PROP_BUTTERCUPS, .7f));
    uint32_t woods = SCENE(portal, SOME(PROP_OAK, .9f), SOME(PROP_OAK, .5f), SOME(PROP_BIRCH, .6f),
                           SOME(PROP_MAPLE, .25f), SOME(PROP_PINE, .6f), SOME(PROP_BUSH, .4f));
    uint32_t pines = SCENE(portal, SOME(PROP_PINE, .9f), SOME(PROP_PINE, .8f), SOME(PROP_PINE, .7f),
                           SOME(PROP_PINE, .6f), SOME(PROP_BOULDER, .2f));
    uint32_t moor = SCENE(portal, SOME(PROP_PINE, .4f), SOME(PROP_BOULDER, .35f), SOME(PROP_BUSH, .3f));
    uint32_t rocks = SCENE(portal, SOME(PROP_BOULDER, .3f));

    terrain_spec *types = region->terrain;
    types[LAND_CRAG] = terrain_of(paints, "Crag", PAINT_CRAG, rocks, rocks);
    types[LAND_MEADOW] = terrain_of(paints, "Meadow", PAINT_MEADOW, pasture, moor);
    types[LAND_LAWN] = terrain_of(paints, "Lawn", PAINT_LAWN, pasture, moor);
    types[LAND_SAND] = terrain_of(paints, "Sand", PAINT_SAND, rocks, rocks);
    types[LAND_HEATH] = terrain_of(paints, "Heath", PAINT_HEATH, moor, moor);
    types[LAND_SHALLOWS] = terrain_of(paints, "Shallows", PAINT_SHALLOWS, 0, 0);
    types[LAND_DEEP_WATER] = terrain_of(paints, "Deep water", PAINT_DEEP_WATER, 0, 0);
    types[LAND_FOREST] = terrain_of(paints, "Forest", PAINT_FOREST_FLOOR, woods, pines);
    region->road = terrain_of(paints, "Road", PAINT_ROAD, 0, 0);
}

// clang-format off
static const daylight_spec lights[] = {
    // time  sun: brightness, heading, pitch, colour   ambient            fog: near, far, colour
    {0,      0.25f, 180, 45, 0x9CB0E8,                 0.35f, 0x8090C8,   60, 360, 0x1C2848},
    {0.22f,  0.6f,  100, 15, 0xFFD0A0,                 0.5f,  0xD8D0E8,   80, 440, 0xE8CCB8},
    {0.32f,  0.7f,  140, 38, 0xFFF0D8,                 0.55f, 0xE4ECFF,   120, 520, 0xBCD8F0},
    {0.5f,   0.7f,  205, 48, 0xFFF4DC,                 0.55f, 0xE8F0FF,   120, 520, 0xB8D8F4},
    {0.78f,  0.65f, 255, 18, 0xFFC488,                 0.5f,  0xE0D0E0,   80, 440, 0xF0C4A0},
    {0.9f,   0.25f, 180, 45, 0x9CB0E8,                 0.35f, 0x8090C8,   60, 360, 0x1C2848},
};
// clang-format on

void ground_write_region(const paint_set *paints) {
    region_spec region = {.name = "The Arwic Isles", .lights = lights, .light_count = COUNT_OF(lights)};
    add_terrain(paints, &region);
    add_masks(paints->portal, &region);
    region_write(paints->portal, &region);
}
