#include "uiproc/map/shapes.h"

#include <malloc.h>

enum { PATCH_METRES = 4 * WORLD_BLOCK_SIZE, WIDEST_METRES = 8 * PATCH_METRES };

static const double WALL_NORMAL_Z = 0.2; // a face that leans less is a wall

typedef struct {
    map_shapes *to;
    world_vec origin; // of the coordinates that solids come in
    world_box patch;  // takes the solids whose centres it holds
    VECTOR(dat_id) scenery;
} gatherer;

static bool is_scenery(const gatherer *g, dat_id model) {
    EACH (const dat_id, each, g->scenery)
        if (*each == model) return true;
    return false;
}

static map_shape_kind kind_of(const gatherer *g, const world_solid *solid) {
    if (solid->kind == WORLD_POLYGON) {
        if (solid->normal.z >= WORLD_WALKABLE_NORMAL_Z) return SHAPE_FLOOR;
        return solid->normal.z >= WALL_NORMAL_Z ? SHAPE_SLOPE : SHAPE_WALL;
    }
    if (!is_scenery(g, solid->id)) return SHAPE_POST;
    return solid->height > 3 * solid->radius ? SHAPE_TREE : SHAPE_ROCK;
}

static void add_solid(void *context, const world_solid *solid) {
    gatherer *g = context;
    if (solid->source == WORLD_FROM_TERRAIN || solid->normal.z <= -WALL_NORMAL_Z) return;
    world_vec center = vec_add(solid->center, g->origin);
    if (center.x < g->patch.min.x || center.x >= g->patch.max.x) return;
    if (center.y < g->patch.min.y || center.y >= g->patch.max.y) return;
    map_shape shape = {.kind = kind_of(g, solid),
                       .source = solid->source,
                       .id = solid->id,
                       .scenery = solid->source == WORLD_FROM_OBJECT && is_scenery(g, solid->id),
                       .first_corner = (uint32_t)g->to->corners.count,
                       .corner_count = (uint32_t)solid->corner_count,
                       .center = center,
                       .radius = (float)solid->radius,
                       .bottom = (float)solid->bounds.min.z,
                       .top = (float)solid->bounds.max.z};
    if (shape.kind <= SHAPE_SLOPE) {
        shape.rise_east = (float)(-solid->normal.x / solid->normal.z);
        shape.rise_north = (float)(-solid->normal.y / solid->normal.z);
    }
    for (size_t i = 0; i < solid->corner_count; i++) {
        vector_push(&g->to->corners, vec_add(solid->corners[i], g->origin));
        shape.radius = fmaxf(shape.radius, (float)vec_length(vec_sub(solid->corners[i], solid->center)));
    }
    vector_push(&g->to->shapes, shape);
}

static void list_scenery(gatherer *g, world *w) {
    arena scratch = {0};
    for (int x = 0; x < PATCH_METRES; x += WORLD_BLOCK_SIZE) {
        for (int y = 0; y < PATCH_METRES; y += WORLD_BLOCK_SIZE) {
            uint32_t cell = world_outdoors_at(0, (world_vec){g->patch.min.x + x, g->patch.min.y + y, 0}).cell;
            world_scenery found = {0};
            if (cell) world_scenery_of(w, cell, &scratch, &found, NULL);
            EACH (const world_scenery_item, item, found)
                if (!is_scenery(g, item->placed.model)) vector_push(&g->scenery, item->placed.model);
        }
    }
    arena_free(&scratch);
}

// What is damaged is left out.
static void gather_patch(gatherer *g, world *w, uint32_t cell) {
    g->origin = world_block_offset(0, cell);
    world_visit_solids(w, cell, box_moved(g->patch, vec_scale(g->origin, -1)), add_solid, g, NULL);
}

static void gather_land(gatherer *g, world *w, const map_camera *camera, world_box box) {
    int west = (int)floor(box.min.x / PATCH_METRES), east = (int)floor(box.max.x / PATCH_METRES);
    int south = (int)floor(box.min.y / PATCH_METRES), north = (int)floor(box.max.y / PATCH_METRES);
    g->to->box = WORLD_EMPTY_BOX;
    for (int x = west; x <= east; x++) {
        for (int y = south; y <= north; y++) {
            g->patch = (world_box){{x * PATCH_METRES, y * PATCH_METRES, -INFINITY},
                                   {(x + 1) * PATCH_METRES, (y + 1) * PATCH_METRES, INFINITY}};
            g->to->box = box_union(g->to->box, g->patch);
            list_scenery(g, w);
            gather_patch(g, w, camera->cell);
        }
    }
}

static bool already_hold(const map_shapes *s, world *w, const map_camera *camera, const world_box *box) {
    if (!s->cell || s->space != camera->space) return false;
    if (camera->space != MAP_LAND) return world_same_space(w, s->cell, camera->cell);
    // A cave can run far from the landblock that lists it, and is found only from there.
    bool other_cave =
        world_is_indoors(camera->cell) && world_block_of(camera->cell) != world_block_of(s->cell);
    return !other_cave && box_holds(&s->box, box);
}

void map_shapes_gather(map_shapes *s, world *w, const map_camera *camera, world_box box) {
    const double reach = WIDEST_METRES / 2.0;
    box.min.x = fmax(box.min.x, camera->center.x - reach);
    box.min.y = fmax(box.min.y, camera->center.y - reach);
    box.max.x = fmin(box.max.x, camera->center.x + reach);
    box.max.y = fmin(box.max.y, camera->center.y + reach);
    if (already_hold(s, w, camera, &box)) return;
    s->shapes.count = 0;
    s->corners.count = 0;
    s->cell = camera->cell;
    s->space = camera->space;
    gatherer g = {.to = s, .patch = box_grown((world_box){.min = {0}}, INFINITY)};
    if (camera->space == MAP_LAND)
        gather_land(&g, w, camera, box);
    else
        gather_patch(&g, w, camera->cell);
    vector_free(&g.scenery);
    malloc_trim(0); // glibc would keep the pages of a large dungeon's solids
}

void map_shapes_free(map_shapes *s) {
    vector_free(&s->shapes);
    vector_free(&s->corners);
}

typedef struct {
    float height, area;
} flat;

static int by_area(const void *first, const void *second) {
    const flat *a = first, *b = second;
    if (a->area != b->area) return a->area > b->area ? -1 : 1;
    return (a->height > b->height) - (a->height < b->height);
}

static int ascending(const void *first, const void *second) {
    const float *a = first, *b = second;
    return (*a > *b) - (*a < *b);
}

// The heights with the most floor are levels, and take those within a storey of them.
map_levels map_shapes_levels(const map_shapes *s, const map_camera *camera) {
    const float storey = 2.5f, same_height = 0.1f, building_reach = 8, larger_than_a_step = 6;
    VECTOR(flat) flats = {0};
    EACH (const map_shape, shape, s->shapes) {
        if (shape->kind != SHAPE_FLOOR || shape->source != WORLD_FROM_CELL) continue;
        double away = hypot(shape->center.x - camera->center.x, shape->center.y - camera->center.y);
        if (shape->top - shape->bottom > same_height) continue;
        if (camera->space == MAP_LAND && away > shape->radius + building_reach) continue;
        size_t i = 0;
        while (i < flats.count && fabsf(flats.items[i].height - shape->top) > same_height) i++;
        if (i == flats.count) vector_push(&flats, (flat){.height = shape->top});
        flats.items[i].area += shape->radius * shape->radius;
    }
    if (flats.count) qsort(flats.items, flats.count, sizeof *flats.items, by_area);
    map_levels levels = {0};
    EACH (const flat, candidate, flats) {
        if (candidate->area < larger_than_a_step) break;
        bool apart = levels.count < MAP_MAX_LEVELS;
        for (size_t i = 0; i < levels.count; i++)
            apart &= fabsf(levels.items[i] - candidate->height) >= storey;
        if (!apart) continue;
        levels.items[levels.count] = candidate->height;
        levels.count++;
    }
    qsort(levels.items, levels.count, sizeof *levels.items, ascending);
    vector_free(&flats);
    return levels;
}

typedef struct {
    world_vec at; // with the level's height
    double height;
    float rank;
} floor_search;

static void consider_floor(void *context, const world_solid *solid) {
    floor_search *search = context;
    if (solid->normal.z < WORLD_WALKABLE_NORMAL_Z || solid->source == WORLD_FROM_SHELL) return;
    for (size_t i = 0; i < solid->corner_count; i++) {
        world_vec a = solid->corners[i], b = solid->corners[(i + 1) % solid->corner_count];
        if (vec_cross(vec_sub(b, a), vec_sub(search->at, a)).z < -1e-6) return;
    }
    double rise = vec_dot(solid->normal, vec_sub(solid->center, search->at)) / solid->normal.z;
    if (map_floor_rank((float)rise) <= search->rank) return;
    search->rank = map_floor_rank((float)rise);
    search->height = search->at.z + rise;
}

bool map_floor_at(world *w, const map_camera *camera, world_vec at, waypoint *out) {
    const double inside_the_room = 0.5; // metres above the floor
    floor_search search = {.at = vec_sub(at, world_block_offset(0, camera->cell)), .rank = -INFINITY};
    search.at.z = camera->center.z;
    world_box column = box_grown((world_box){search.at, search.at}, 0.01);
    column.min.z = -INFINITY;
    column.max.z = INFINITY;
    world_visit_solids(w, camera->cell, column, consider_floor, &search, NULL);
    if (search.rank == -INFINITY) return false;
    uint32_t cell = world_cell_at(w, camera->cell,
                                  (world_vec){search.at.x, search.at.y, search.height + inside_the_room});
    if (camera->space != MAP_LAND && !world_is_indoors(cell)) return false;
    *out = map_waypoint_at(cell, (world_vec){at.x, at.y, search.height});
    return out->cell;
}
