// Inside common/world: indoor cells, and the searches through their portals.
#pragma once

#include "common/world/meshes.h"

typedef struct indoor_cell indoor_cell;

typedef struct {
    indoor_cell **items;
    size_t count;
} cell_list;

typedef VECTOR(indoor_cell *) cell_vector;

typedef struct {
    uint16_t polygon, other_cell;
    indoor_cell *other; // NULL until it has been followed
} cell_portal;

typedef struct {
    cell_list cells;
    world_box bounds;
} dungeon;

// A cell that cannot be read has a problem and no portals, and its bounds are the openings that lead to it.
struct indoor_cell {
    world_box bounds; // of the room
    world_box reach;  // of the room and its objects
    uint32_t id;
    uint32_t house; // whose barrier is here, or 0
    bool sees_outdoors;
    bool on_land;           // joined to the outdoors; known once its landblock has been furnished
    const dungeon *dungeon; // NULL until cell_dungeon has been asked
    const char *problem;
    uint64_t search; // the last one that reached it
    const struct room *room;
    mesh_piece walls;
    DAT_LIST(mesh_piece) objects;
    struct {
        cell_portal *items;
        size_t count;
    } portals;
};

indoor_cell *cell_get(geometry_cache *cache, uint32_t id);

// How far a point in the coordinates of the cell's landblock is outside its hull: not positive when inside.
// It is a lower bound, and exact before a face.
double cell_distance(const indoor_cell *cell, world_vec point);
bool cell_holds(const indoor_cell *cell, world_vec point);

// The distance to the nearest plane of a portal that leads outdoors; infinite when there is none.
double cell_distance_to_outdoors(const indoor_cell *cell, world_vec point);

bool cell_adjoins(const indoor_cell *cell, uint32_t other);

// Adds to `out` the parts of a polygon that do not face into the cell. The cell is first moved by `offset`.
void cell_cut_polygon(const indoor_cell *cell, world_vec offset, const world_solid *polygon, solid_list *out);

// Extends `cells`, which has no repeats, by every cell that can be reached from them through cells that touch
// `within`; through any, if that is NULL.
void cells_spread(geometry_cache *cache, cell_vector *cells, const world_box *within);

// The cell and all that its portals lead to.
const dungeon *cell_dungeon(geometry_cache *cache, indoor_cell *cell);
