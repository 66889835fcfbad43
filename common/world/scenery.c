// Every choice is a hash of a vertex's coordinates on the map, in wrapping 32-bit arithmetic.
#include "common/world/scenery.h"

#include "common/dat/set.h"

// What the hash of an item's number is offset by, for each choice.
enum { DRAW_PRESENT = 23399, DRAW_X = 45773, DRAW_Y = 72719, DRAW_HEADING = 63127, DRAW_SCALE = 32593 };

typedef struct {
    int i, j;
    uint32_t base, product; // the parts of its hashes: linear in x and y, and x times y
} scenery_vertex;

static scenery_vertex vertex_of(uint32_t block, int i, int j) {
    uint32_t x = (uint32_t)(world_block_x(block) * WORLD_SQUARES + i);
    uint32_t y = (uint32_t)(world_block_y(block) * WORLD_SQUARES + j);
    return (scenery_vertex){.i = i, .j = j, .base = 0x6C1AC587u * y - 0x421BE3BDu * x, .product = x * y};
}

static double unit(uint32_t hash) { return hash * 0x1p-32; }

static double draw(const scenery_vertex *v, uint32_t item, uint32_t choice) {
    return unit(v->base - (item + choice) * (0x5111BFEFu * v->product + 0x70892FB7u));
}

// 0 for none.
static dat_id scene_at(const world_terrain *terrain, const scenery_vertex *v) {
    const dat_region *region = terrain->region;
    uint16_t word = terrain->land->terrain[v->i * DAT_LANDBLOCK_SIDE + v->j];
    if (dat_terrain_type(word) >= region->terrain_types.count) return 0;
    dat_numbers slots = region->terrain_types.items[dat_terrain_type(word)].scene_list;
    if (dat_terrain_scene_slot(word) >= slots.count) return 0;
    uint32_t list = slots.items[dat_terrain_scene_slot(word)];
    if (list >= region->scene_lists.count) return 0;
    dat_ids scenes = region->scene_lists.items[list];
    double choice = unit(v->base + 0x2A7F2B89u * v->product + 0x7F8CDA01u);
    return scenes.count ? scenes.items[(size_t)((double)scenes.count * choice)] : 0;
}

static world_vec position_of(const scenery_vertex *v, const dat_scene_item *item, uint32_t number) {
    world_vec offset = {item->base.origin.x + draw(v, number, DRAW_X) * fmaxf(item->displace_x, 0),
                        item->base.origin.y + draw(v, number, DRAW_Y) * fmaxf(item->displace_y, 0), 0};
    int turns = (int)(4 * unit(v->base - 0x6F7BD965u * v->product - 0x17FCEDFDu));
    for (int turn = 0; turn < turns; turn++) offset = (world_vec){-offset.y, offset.x, 0};
    return vec_add(offset, (world_vec){v->i * WORLD_SQUARE_SIZE, v->j * WORLD_SQUARE_SIZE, 0});
}

static bool is_within_block(world_vec point, double radius) {
    return point.x >= radius && point.y >= radius && point.x < WORLD_BLOCK_SIZE - radius &&
           point.y < WORLD_BLOCK_SIZE - radius;
}

static bool shares_square_with_building(const world_terrain *terrain, const dat_landblock_info *info,
                                        world_vec point) {
    uint32_t square = world_outdoors_at(terrain->block, point).cell;
    EACH (const dat_building, building, info->buildings)
        if (world_outdoors_at(terrain->block, vec_of(building->shell.frame.origin)).cell == square)
            return true;
    return false;
}

// The item's scale is not counted.
static bool fits_in_block(const collision_mesh *mesh, const dat_frame *frame) {
    if (!mesh->solids.count) return true;
    world_transform t = transform_of(frame, 1);
    if (mesh->solids.items[0].kind != WORLD_CYLINDER)
        return is_within_block(transform_point(&t, vec_of(mesh->sorting_sphere.center)),
                               mesh->sorting_sphere.radius);
    EACH (const world_solid, cylinder, mesh->solids)
        if (!is_within_block(transform_point(&t, cylinder->center), cylinder->radius)) return false;
    return true;
}

static dat_frame frame_of(const scenery_vertex *v, const dat_scene_item *item, uint32_t number,
                          world_vec point, world_vec normal) {
    if (item->align) { // it faces uphill
        bool level = !normal.x && !normal.y;
        return world_frame_facing(point, level ? 0 : atan2(-normal.x, -normal.y) * 180 / M_PI);
    }
    dat_frame turned = world_frame_facing(point, draw(v, number, DRAW_HEADING) * item->max_rotation);
    if (item->max_rotation > 0) return turned;
    dat_frame base = item->base;
    base.origin = turned.origin;
    return base;
}

static void place_scene(geometry_cache *cache, const world_terrain *terrain, const dat_landblock_info *info,
                        const scenery_vertex *v, const dat_scene *scene, scenery_vector *out) {
    for (uint32_t number = 0; number < scene->count; number++) {
        const dat_scene_item *item = &scene->items[number];
        if (item->server_object || !(draw(v, number, DRAW_PRESENT) < item->frequency)) continue;
        world_vec point = position_of(v, item, number);
        if (!is_within_block(point, 0) || shares_square_with_building(terrain, info, point)) continue;
        world_ground ground = terrain_ground(terrain, point.x, point.y);
        float normal_z = (float)ground.normal.z;
        if (ground.on_road || normal_z < item->min_normal_z || normal_z > item->max_normal_z) continue;
        point.z = ground.z;
        dat_frame frame = frame_of(v, item, number, point, ground.normal);
        if (!fits_in_block(mesh_of_model(cache, item->model), &frame)) continue;
        float scale = item->min_scale;
        if (item->max_scale != scale)
            scale *= powf(item->max_scale / scale, (float)draw(v, number, DRAW_SCALE));
        vector_push(out, (world_scenery_item){.placed = {item->model, frame}, .scale = scale});
    }
}

bool scenery_generate(geometry_cache *cache, const world_terrain *terrain, const dat_landblock_info *info,
                      scenery_vector *out, failure *why) {
    for (int index = 0; index < DAT_LANDBLOCK_VERTICES; index++) {
        scenery_vertex v = vertex_of(terrain->block, index / DAT_LANDBLOCK_SIDE, index % DAT_LANDBLOCK_SIDE);
        dat_id id = scene_at(terrain, &v);
        if (!id) continue;
        const dat_scene *scene = dat_get_scene(cache->set, id, why);
        if (scene)
            place_scene(cache, terrain, info, &v, scene, out);
        else if (!dat_set_lacks(cache->set, id))
            return false;
    }
    return true;
}
