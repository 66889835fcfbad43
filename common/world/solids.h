// What a body collides with and stands on, as plain shapes: for planning routes and drawing floor plans.
#pragma once

#include "common/world/world.h"

typedef enum { WORLD_POLYGON, WORLD_CYLINDER, WORLD_SPHERE } world_solid_kind;

typedef enum {
    WORLD_FROM_TERRAIN,  // lowered by the water's depth, to where the feet are
    WORLD_FROM_SHELL,    // the outside of a building
    WORLD_FROM_CELL,     // the floors, walls and ceiling of an indoor cell
    WORLD_FROM_OBJECT,   // scenery, or an object of a landblock or a cell; stairs can be objects
    WORLD_FROM_OBSTACLE, // one of the caller's
} world_solid_source;

enum { WORLD_MAX_CORNERS = 32 }; // a polygon with more is given as several

typedef struct {
    world_solid_kind kind;
    world_solid_source source;
    uint32_t id; // the square or indoor cell; the model of a shell or an object; the id of an obstacle
    world_box bounds;

    // A polygon: convex, and counter-clockwise from the open air, into which its normal points.
    const world_vec *corners;
    size_t corner_count;
    world_vec normal;

    // A sphere, or an upright cylinder, for which `center` is that of the bottom. A body can stand on a
    // cylinder, but never on a sphere. For a polygon, `center` is the mean of its corners.
    world_vec center;
    double radius, height;
} world_solid;

// The solid and its corners last for the call only. A visitor must not use the world.
typedef void world_solid_visitor(void *context, const world_solid *solid);

// Visits the solids whose bounds touch `box`, whichever cell or landblock lists them. The box and the solids
// are in the coordinates of the landblock of `cell`, and solids are not cut to the box.
//
// When `cell` is in a dungeon, they are that dungeon's alone. Otherwise they are those of the land with its
// buildings and cellars, where terrain and shells are cut away inside indoor cells and the sea has no
// terrain; the box may then be 1,536 m wide. Behind the barrier of any house but that of `cell`, there are no
// floors.
//
// False when a file that the box needs is missing or damaged; the other solids have still been visited.
bool world_visit_solids(world *w, uint32_t cell, world_box box, world_solid_visitor *visit, void *context,
                        failure *why);

// The bounds of the dungeon that `cell` is in. False when it is in none.
bool world_dungeon_bounds(world *w, uint32_t cell, world_box *out);

// Something of the server's that blocks, such as a closed door.
typedef struct {
    uint32_t id; // the caller's name for it, which comes back when it blocks
    dat_id setup;
    uint32_t cell; // `frame` is in the coordinates of this cell's landblock
    dat_frame frame;
    float scale; // 0 means 1
} world_obstacle;

// Visits an obstacle's solids, in the coordinates of `block`. False when its model is damaged.
bool world_visit_obstacle(world *w, uint32_t block, const world_obstacle *obstacle,
                          world_solid_visitor *visit, void *context, failure *why);
