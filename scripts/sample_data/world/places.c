// What stands in each landblock. The houses' order gives their cell numbers, which sites.h relies on.
#include "scripts/sample_data/world/places.h"

#include "scripts/sample_data/world/animals.h"
#include "scripts/sample_data/world/dungeons.h"
#include "scripts/sample_data/world/ground.h"
#include "scripts/sample_data/world/houses.h"
#include "scripts/sample_data/world/land.h"
#include "scripts/sample_data/world/props.h"
#include "scripts/sample_data/world/sites.h"

// A prop repeated end to end.
typedef struct {
    uint32_t model;
    int sections;
    placing from;
} prop_row;

// Grass and wild flowers, scattered over a circle.
typedef struct {
    int count;
    placing middle;
    float radius;
} flower_patch;

// Each list may be NULL, and ends at a zeroed item.
typedef struct {
    uint32_t block;
    const house *houses;
    const object_spec *props;
    const prop_row *rows;
    const flower_patch *flowers;
    const room_plan *dungeon;
} place;

// Nothing that blocks stands between the practice realm's villagers, where stored characters may be.
// clang-format off
static const place places[] = {
    {SITES_VILLAGE,
     (const house[]){
         {HOUSE_HALL, {80, 104, 20, 180}, PAINT_CREAM_PLASTER, PAINT_TILES, PAINT_GREEN_BOARDS}, // the inn
         {HOUSE_HALL, {62, 106, 20, 135}, PAINT_OCHRE_PLASTER, PAINT_SLATES, PAINT_BLUE_BOARDS},
         {HOUSE_SHOP, {107, 107, 20, 180}, PAINT_ROSE_PLASTER, PAINT_SLATES, PAINT_BLUE_BOARDS},
         {HOUSE_COTTAGE, {62, 91, 20, 90}, PAINT_CREAM_PLASTER, PAINT_THATCH, PAINT_BLUE_BOARDS}, // the widow's
         {HOUSE_SHOP, {65, 63, 20, 0}, PAINT_OCHRE_PLASTER, PAINT_TILES, PAINT_GREEN_BOARDS}, // the bakery
         {HOUSE_COTTAGE, {107, 63, 20, 0}, PAINT_CREAM_PLASTER, PAINT_THATCH, PAINT_RED_BOARDS}, // the farm
         {HOUSE_BARN, {114, 82, 20, 270}, PAINT_RED_BOARDS, PAINT_THATCH, PAINT_BOARDS},
         {0}},
     (const object_spec[]){
         {PROP_PAVING, {84, 84.5f, 20}}, {PROP_BUNTING, {75.5f, 95.5f, 20, 95}}, {PROP_BUNTING, {75.5f, 95.5f, 20, 205}},
         {PROP_BEANS, {90, 86.2f, 20}}, {PROP_BEANS, {90, 87.6f, 20}},
         {PROP_BENCH, {83.6f, 99.5f, 20, 180}}, {PROP_BARREL, {86.7f, 101, 20}}, {PROP_BARREL, {86.7f, 102, 20}},
         {PROP_CRATE, {112, 105, 20, 10}}, {PROP_BARREL, {111.7f, 106.3f, 20}}, {PROP_STALL, {71, 80, 20, 70}},
         {PROP_LAMP, {92, 101.5f, 20}}, {PROP_LAMP, {72.4f, 97.5f, 20}}, {PROP_LAMP, {100, 76, 20}}, {PROP_LAMP, {71.5f, 68, 20}},
         {PROP_CHERRY, {89.5f, 105, 20}}, {PROP_CHERRY, {69.5f, 100.5f, 20, 120}}, {PROP_CHERRY, {58, 62, 20, 40}},
         {PROP_OAK, {89, 116, 20, 70}}, {PROP_MAPLE, {72, 117, 20, 200}}, {PROP_OAK, {51, 97, 20, 10}},
         {PROP_BIRCH, {101.5f, 113, 20}}, {PROP_BIRCH, {115, 111, 20, 100}}, {PROP_OAK, {108, 118, 20, 150}},
         {PROP_MAPLE, {116, 60, 20}}, {PROP_BIRCH, {88, 60, 20, 220}}, {PROP_PINE, {52, 118, 20}}, {PROP_PINE, {80, 120, 20}},
         {PROP_POPLAR, {91, 128, 20}}, {PROP_POPLAR, {101, 128, 20, 50}}, {PROP_POPLAR, {91, 140, 20, 100}},
         {PROP_POPLAR, {101, 140, 20, 150}},
         {PROP_ROSES, {73.2f, 101, 20, 90}}, {PROP_ROSES, {65.8f, 94, 20, 90}}, {PROP_ROSES, {65.8f, 88, 20, 90}},
         {PROP_ROSES, {104, 103.2f, 20}}, {PROP_ROSES, {110, 103.2f, 20}}, {PROP_ROSES, {104, 66.8f, 20}},
         {PROP_ROSES, {78.1f, 99.3f, 20}}, {PROP_BUSH, {87.2f, 107.5f, 20}}, {PROP_BUSH, {101.8f, 108, 20}},
         {PROP_BUSH, {63, 85.8f, 20}}, {PROP_BUSH, {70.2f, 62, 20}},
         {PROP_MENHIR, {54.5f, 83, 20}}, {PROP_MENHIR, {52.6f, 80, 20, 90}}, {PROP_MENHIR, {54.5f, 77, 20}},
         {PROP_HAYSTACK, {119, 89, 20}}, {PROP_HAYSTACK, {128, 104, 20}}, {PROP_HAYSTACK, {131, 99, 20}},
         {PROP_JETTY, {84, 42, 20, 180}}, {PROP_BOAT, {87.2f, 30, 20, 170}}, {PROP_WINDMILL, {126, 138, 20, 215}},
         {0}},
     (const prop_row[]){
         {PROP_FENCE, 4, {124, 95, 20, 90}}, {PROP_FENCE, 5, {136, 95, 20, 0}}, {PROP_FENCE, 5, {136, 110, 20, 270}},
         {PROP_FENCE, 5, {103, 76, 20, 90}}, {PROP_FENCE, 1, {118, 76, 20, 0}},
         {PROP_FENCE, 4, {91.5f, 109, 20, 0}}, {PROP_FENCE, 1, {91.5f, 109, 20, 270}}, {PROP_FENCE, 2, {100.5f, 116, 20, 0}},
         {PROP_PATH, 4, {83, 88.4f, 20, 345.5f}}, {PROP_PATH, 2, {88, 84, 20, 90}}, {PROP_PATH, 2, {84, 80.3f, 20, 180}},
         {PROP_PATH, 5, {79.9f, 86, 20, 288.5f}}, {PROP_PATH, 4, {107, 104, 20, 250}},
         {0}},
     (const flower_patch[]){
         {14, {77, 92.5f, 20}, 3.4f}, {12, {86, 94, 20}, 2.6f}, {12, {76, 82, 20}, 3.4f}, {5, {90.3f, 80.5f, 20}, 1.8f},
         {8, {69.5f, 97, 20}, 3}, {5, {90.5f, 90.5f, 20}, 1.6f}, {12, {62, 80, 20}, 4.5f}, {16, {106, 91, 20}, 6},
         {10, {83, 63, 20}, 4.5f}, {4, {79.5f, 78.5f, 20}, 2}, {0}}},
    {SITES_HILL, .props = (const object_spec[]){{PROP_TOWER, {77, 93, 64, 140}}, {PROP_BENCH, {92, 92, 64, 225}}, {0}},
     .rows = (const prop_row[]){{PROP_FENCE, 6, {95, 77, 64, 0}}, {PROP_FENCE, 4, {95, 95, 64, 270}}, {0}}},
    {SITES_HAMLET,
     (const house[]){
         {HOUSE_COTTAGE, {36, 126, 30, 180}, PAINT_ROSE_PLASTER, PAINT_THATCH, PAINT_GREEN_BOARDS},
         {HOUSE_SHOP, {56, 110, 30, 270}, PAINT_CREAM_PLASTER, PAINT_SLATES, PAINT_RED_BOARDS},
         {HOUSE_COTTAGE, {35, 89, 30, 0}, PAINT_OCHRE_PLASTER, PAINT_THATCH, PAINT_BLUE_BOARDS},
         {0}},
     (const object_spec[]){
         {PROP_PINE, {48, 124, 30}}, {PROP_PINE, {8, 120, 30}}, {PROP_PINE, {62, 96, 30}}, {PROP_BIRCH, {12, 94, 30}},
         {PROP_LAMP, {29, 114, 30}}, {PROP_BENCH, {39, 122.4f, 30, 180}}, {PROP_HAYSTACK, {46, 88, 30}},
         {PROP_ROSES, {52.2f, 113, 30, 90}}, {0}}},
    {SITES_DUNGEON, .dungeon = &dungeons_elder_deep},
    {SITES_HUB, .dungeon = &dungeons_hub},
};
// clang-format on

static void add_row(landblock_info_spec *info, const prop_row *row) {
    for (int i = 0; i < row->sections; i++) {
        vec3s at = placing_apply(row->from, xyz(0, PROP_SECTION_LENGTH * (float)i, 0));
        placing section = {.x = at.x, .y = at.y, .z = at.z, .heading = row->from.heading};
        vector_push(&info->objects, (object_spec){row->model, section});
    }
}

// They lie as a sunflower's seeds do, which is even without looking regular.
static void add_flowers(landblock_info_spec *info, const flower_patch *patch) {
    static const uint32_t kinds[] = {PROP_LUPINS, PROP_POPPIES, PROP_GRASS, PROP_BUTTERCUPS, PROP_GRASS};
    const float golden_angle = 137.5f;
    for (int i = 0; i < patch->count; i++) {
        placing turned = patch->middle;
        turned.heading = golden_angle * (float)info->objects.count;
        vec3s at =
            placing_apply(turned, xyz(0, patch->radius * sqrtf(((float)i + 0.5f) / (float)patch->count), 0));
        placing plant = {.x = at.x, .y = at.y, .z = at.z, .heading = turned.heading};
        vector_push(&info->objects, (object_spec){kinds[(size_t)i % COUNT_OF(kinds)], plant});
    }
}

static void write_place(const paint_set *paints, archive *cells, const place *p) {
    landblock_info_spec info = {0};
    for (const house *h = p->houses; h && h->walls; h++) houses_write(paints, cells, p->block, h, &info);
    for (const object_spec *prop = p->props; prop && prop->model; prop++) vector_push(&info.objects, *prop);
    for (const prop_row *row = p->rows; row && row->sections; row++) add_row(&info, row);
    for (const flower_patch *patch = p->flowers; patch && patch->count; patch++) add_flowers(&info, patch);
    if (p->dungeon) rooms_write(paints, cells, p->block, p->dungeon, &info);
    cells_write_info(cells, p->block, &info);
    cells_free_info(&info);

    landblock_spec land = p->dungeon ? (landblock_spec){0} : land_block(p->block);
    land.has_info = true;
    cells_write_landblock(cells, p->block, &land);
}

static const place *place_in(uint32_t block) {
    for (const place *p = places; p < places + COUNT_OF(places); p++)
        if (p->block == block) return p;
    return NULL;
}

void places_add(archive *portal, archive *cells) {
    paint_set paints = paints_write(portal);
    props_write(&paints, props_plants);
    props_write(&paints, props_fixtures);
    props_write(&paints, props_things);
    animals_write(&paints);
    ground_write_region(&paints);
    for (uint32_t block = 0; block <= UINT16_MAX; block++) {
        const place *p = place_in(block);
        if (p) {
            write_place(&paints, cells, p);
        } else if (land_has_block(block)) {
            landblock_spec land = land_block(block);
            cells_write_landblock(cells, block, &land);
        }
    }
}
