#include "common/world/solids.h"

#include "common/world/state.h"

enum { MAX_LAND_BOX = 8 * WORLD_BLOCK_SIZE };

typedef struct {
    geometry_cache *cache;
    uint32_t block, own_house;
    world_box box;
    box_contents contents;
    solid_list parts[2];
    world_solid_visitor *visit;
    void *context;
} solid_query;

static bool is_barred(const solid_query *q, uint32_t house) { return house && house != q->own_house; }

// Visits what is left of a polygon of the outdoors once the indoor cells have been cut out of it.
static void visit_outside_cells(void *query, const world_solid *polygon) {
    solid_query *q = query;
    if (!box_overlaps(&polygon->bounds, &q->box)) return;
    solid_list *parts = &q->parts[0], *next = &q->parts[1];
    solid_list_clear(parts);
    solid_list_add(parts, polygon);
    solid_list_finish(parts);
    EACH (const placed_cell, placed, q->contents.cells) {
        solid_list_clear(next);
        EACH (const world_solid, part, parts->solids)
            if (box_overlaps(&part->bounds, &q->box))
                cell_cut_polygon(placed->cell, placed->offset, part, next);
        solid_list_finish(next);
        solid_list *done = parts;
        parts = next;
        next = done;
    }
    EACH (const world_solid, part, parts->solids)
        if (box_overlaps(&part->bounds, &q->box)) q->visit(q->context, part);
}

// Lowers a triangle of the ground to where the feet are in its water.
static void visit_ground(solid_query *q, const world_terrain *terrain, uint32_t square,
                         const world_vec triangle[3]) {
    world_vec middle = vec_scale(vec_add(triangle[0], vec_add(triangle[1], triangle[2])), 1.0 / 3);
    world_ground ground = terrain_ground(terrain, middle.x, middle.y);
    world_vec offset = world_block_offset(q->block, terrain->block);
    offset.z = -ground.water_depth / ground.normal.z;
    world_vec corners[3];
    for (int k = 0; k < 3; k++) corners[k] = vec_add(triangle[k], offset);
    solid_visit_polygon(&(world_solid){.source = WORLD_FROM_TERRAIN, .id = square}, corners, 3,
                        visit_outside_cells, q);
}

// On a shore the depth differs between the quarters of a square. Halving a triangle's sides gives four that
// each lie in one quarter.
static void visit_shore(solid_query *q, const world_terrain *terrain, uint32_t square,
                        const world_vec triangle[3]) {
    world_vec halfway[3];
    for (int k = 0; k < 3; k++) halfway[k] = vec_scale(vec_add(triangle[k], triangle[(k + 1) % 3]), 0.5);
    visit_ground(q, terrain, square, halfway);
    for (int k = 0; k < 3; k++)
        visit_ground(q, terrain, square, (world_vec[]){triangle[k], halfway[k], halfway[(k + 2) % 3]});
}

static void visit_terrain(solid_query *q, const landblock *b) {
    if (b->problem || b->sea) return;
    world_vec corner = world_block_offset(q->block, b->terrain.block);
    for (int index = 0; index < WORLD_SQUARES * WORLD_SQUARES; index++) {
        int i = index / WORLD_SQUARES, j = index % WORLD_SQUARES;
        world_box column = {{i * WORLD_SQUARE_SIZE, j * WORLD_SQUARE_SIZE, -INFINITY},
                            {(i + 1) * WORLD_SQUARE_SIZE, (j + 1) * WORLD_SQUARE_SIZE, INFINITY}};
        column = box_moved(column, corner);
        if (!box_overlaps(&column, &q->box) || is_barred(q, b->houses[index])) continue;
        world_vec triangles[2][3];
        terrain_triangles(&b->terrain, i, j, triangles);
        uint32_t square = b->terrain.block | (uint32_t)(index + 1);
        bool shore = terrain_water_corners(b->terrain.land, i, j) % 4;
        for (int k = 0; k < 2; k++) {
            if (shore)
                visit_shore(q, &b->terrain, square, triangles[k]);
            else
                visit_ground(q, &b->terrain, square, triangles[k]);
        }
    }
}

static void gather_land(solid_query *q) {
    contents_add_land(&q->contents, q->cache, q->block, &q->box);
    block_range range = landblock_range(q->block, &q->box);
    for (int x = range.x0; x <= range.x1; x++)
        for (int y = range.y0; y <= range.y1; y++)
            visit_terrain(q, landblock_furnished(q->cache, world_block_at(x, y)));
}

static void gather_dungeon(solid_query *q, const dungeon *d) {
    for (size_t i = 0; i < d->cells.count; i++)
        if (box_overlaps(&d->cells.items[i]->reach, &q->box))
            contents_add_cell(&q->contents, d->cells.items[i], (world_vec){0}, &q->box);
}

static void visit_gathered(solid_query *q) {
    solid_list_finish(&q->contents.solids);
    EACH (const world_solid, solid, q->contents.solids.solids) {
        bool floor = solid->source == WORLD_FROM_CELL && solid->normal.z >= WORLD_WALKABLE_NORMAL_Z;
        if (floor && is_barred(q, landblock_house_at(q->cache, solid->id))) continue;
        if (solid->source == WORLD_FROM_SHELL && solid->kind == WORLD_POLYGON)
            visit_outside_cells(q, solid);
        else
            q->visit(q->context, solid);
    }
}

// Boxes may be endless, but turning one must not give NaN.
static world_box within_range(world_box box) {
    static const double most = 2 * WORLD_MAX_COORDINATE;
    return (world_box){{fmax(box.min.x, -most), fmax(box.min.y, -most), fmax(box.min.z, -most)},
                       {fmin(box.max.x, most), fmin(box.max.y, most), fmin(box.max.z, most)}};
}

bool world_visit_solids(world *w, uint32_t cell, world_box box, world_solid_visitor *visit, void *context,
                        failure *why) {
    solid_query q = {.cache = world_begin_query(w),
                     .block = cell,
                     .box = within_range(box),
                     .visit = visit,
                     .context = context};
    q.own_house = landblock_house_at(q.cache, cell);
    indoor_cell *indoors = landblock_dungeon_cell(q.cache, cell);
    if (indoors && indoors->problem) return failed(why, "%s", indoors->problem);
    if (indoors)
        gather_dungeon(&q, cell_dungeon(q.cache, indoors));
    else if (q.box.max.x - q.box.min.x <= MAX_LAND_BOX && q.box.max.y - q.box.min.y <= MAX_LAND_BOX)
        gather_land(&q);
    else
        return failed(why, "at most %d m of the land can be read at once", MAX_LAND_BOX);
    visit_gathered(&q);
    bool known = !q.contents.unknown.count;
    if (!known) failure_set(why, "%s", q.contents.unknown.items[0].problem);
    contents_free(&q.contents);
    for (size_t i = 0; i < COUNT_OF(q.parts); i++) solid_list_free(&q.parts[i]);
    return known;
}

bool world_dungeon_bounds(world *w, uint32_t cell, world_box *out) {
    geometry_cache *cache = world_begin_query(w);
    indoor_cell *indoors = landblock_dungeon_cell(cache, cell);
    if (!indoors || indoors->problem) return false;
    *out = cell_dungeon(cache, indoors)->bounds;
    return true;
}

bool world_visit_obstacle(world *w, uint32_t block, const world_obstacle *obstacle,
                          world_solid_visitor *visit, void *context, failure *why) {
    mesh_piece piece = piece_of_obstacle(world_begin_query(w), obstacle);
    if (piece.mesh->problem) return failed(why, "%s", piece.mesh->problem);
    world_vec offset = world_block_offset(block, obstacle->cell);
    world_box all = box_grown(box_moved(piece.bounds, offset), 1);
    if (all.min.x <= all.max.x) piece_visit(&piece, offset, &all, visit, context);
    return true;
}
