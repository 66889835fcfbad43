#include "common/world/neighborhood.h"

#define SLACK 2.0         // how much more is gathered than a step needs, in metres
#define OBJECT_REACH 24.0 // how far a dungeon's object is looked for outside the cell that lists it

static const placed_cell *find_cell(const neighborhood *near, uint32_t id) {
    EACH (const placed_cell, placed, near->fixed.cells)
        if (placed->cell->id == id) return placed;
    return NULL;
}

// Rooms count only if portals lead to them within the box, because a dungeon may pass through itself.
static void gather_dungeon(world *w, indoor_cell *start) {
    neighborhood *near = &w->near;
    w->search.count = 0;
    vector_push(&w->search, start);
    cells_spread(&w->cache, &w->search, &near->box);
    size_t rooms = w->search.count;
    world_box around = box_grown(near->box, OBJECT_REACH);
    cells_spread(&w->cache, &w->search, &around);
    for (size_t i = 0; i < w->search.count; i++) {
        if (i < rooms)
            contents_add_cell(&near->fixed, w->search.items[i], (world_vec){0}, &near->box);
        else
            contents_add_objects(&near->fixed, w->search.items[i], (world_vec){0}, &near->box);
    }
}

const char *neighborhood_cover(world *w, uint32_t cell, const world_box *box) {
    neighborhood *near = &w->near;
    bool covers = near->valid && near->block == world_block_of(cell) && box_holds(&near->box, box);
    if (covers && (world_is_indoors(cell) ? find_cell(near, cell) != NULL : !near->in_dungeon)) return NULL;

    const char *problem = world_is_indoors(cell) ? cell_get(&w->cache, cell)->problem : NULL;
    if (problem) return problem;
    indoor_cell *in_dungeon = landblock_dungeon_cell(&w->cache, cell);
    near->valid = true;
    near->block = world_block_of(cell);
    near->box = box_grown(*box, SLACK);
    near->in_dungeon = in_dungeon;
    contents_clear(&near->fixed);
    if (in_dungeon)
        gather_dungeon(w, in_dungeon);
    else
        contents_add_land(&near->fixed, &w->cache, cell, &near->box);
    solid_list_finish(&near->fixed.solids);
    return NULL;
}

static bool sphere_touches(const indoor_cell *cell, world_vec center, double radius) {
    world_box around = box_grown((world_box){center, center}, radius);
    return box_overlaps(&cell->bounds, &around) && cell_distance(cell, center) < radius;
}

// The cell under a floor is not touched by resting on that floor.
static bool body_touches(const placed_cell *placed, const world_body *body, world_vec center) {
    world_vec lower = vec_sub(center, placed->offset);
    world_vec upper = {lower.x, lower.y, lower.z + body->upper - body->lower};
    return sphere_touches(placed->cell, lower, 0.99 * body->radius) ||
           sphere_touches(placed->cell, upper, body->radius);
}

static bool straddles_a_way_out(const neighborhood *near, const world_body *body, world_vec center) {
    if (near->in_dungeon) return false;
    EACH (const placed_cell, placed, near->fixed.cells) {
        world_vec lower = vec_sub(center, placed->offset);
        world_vec upper = {lower.x, lower.y, lower.z + body->upper - body->lower};
        bool straddles = cell_distance_to_outdoors(placed->cell, lower) < body->radius ||
                         cell_distance_to_outdoors(placed->cell, upper) < body->radius;
        if (straddles && body_touches(placed, body, center)) return true;
    }
    return false;
}

bool neighborhood_is_open(const neighborhood *near, const world_body *body, uint32_t cell, world_vec center) {
    return !world_is_indoors(cell) || straddles_a_way_out(near, body, center);
}

static bool holds(const placed_cell *placed, world_vec point) {
    return cell_holds(placed->cell, vec_sub(point, placed->offset));
}

uint32_t neighborhood_cell_at(const neighborhood *near, world_vec point) {
    EACH (const placed_cell, placed, near->fixed.cells)
        if (holds(placed, point)) return placed->cell->id;
    return 0;
}

// Hulls may overlap, so the current cell comes first and then those next to it. They may also leave gaps.
uint32_t neighborhood_next_cell(const neighborhood *near, const world_body *body, uint32_t cell,
                                world_vec center) {
    const placed_cell *current = world_is_indoors(cell) ? find_cell(near, cell) : NULL;
    if (current && holds(current, center)) return cell;
    EACH (const placed_cell, placed, near->fixed.cells)
        if (current && cell_adjoins(current->cell, placed->cell->id) && holds(placed, center))
            return placed->cell->id;
    uint32_t holder = neighborhood_cell_at(near, center);
    if (holder && (world_is_indoors(cell) || straddles_a_way_out(near, body, center))) return holder;
    return neighborhood_is_open(near, body, cell, center) ? world_outdoors_at(near->block, center).cell
                                                          : cell;
}

bool neighborhood_is_barred(world *w, const world_body *body, bool open, world_vec center) {
    EACH (const placed_cell, placed, w->near.fixed.cells)
        if (placed->cell->house && body_touches(placed, body, center)) return true;
    for (int corner = 0; open && corner < 4; corner++) {
        world_vec reach = {corner & 1 ? body->radius : -body->radius,
                           corner & 2 ? body->radius : -body->radius, 0};
        uint32_t square = world_outdoors_at(w->near.block, vec_add(center, reach)).cell;
        if (square && landblock_house_at(&w->cache, square)) return true;
    }
    return false;
}
