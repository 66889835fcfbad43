// Inside common/world: what collides in a model or a room, kept once, and the pieces that place it in the
// world.
#pragma once

#include "common/world/cache.h"
#include "common/world/solid_list.h"

// No real coordinate comes near this, in metres. Geometry past it is left out.
enum { WORLD_MAX_COORDINATE = 100000 };

// In its own coordinates. Its solids are all of one kind.
typedef struct {
    DAT_LIST(world_solid) solids;
    world_box bounds;
    dat_sphere sorting_sphere;
    const char *problem; // why it is unknown, or NULL
} collision_mesh;

// Of a GfxObj or a Setup. A model that the game data lacks has no solids, as on the server. A damaged one has
// a problem, and bounds that are a guess.
const collision_mesh *mesh_of_model(geometry_cache *cache, dat_id model);

collision_mesh mesh_of_polygons(geometry_cache *cache, dat_polygons polygons);

// Copies a polygon's corners into room for UINT8_MAX of them.
void mesh_copy_corners(const dat_polygon *polygon, world_vec *out);

// A mesh at its place in a landblock.
typedef struct {
    world_box bounds; // empty when it has no usable place
    const collision_mesh *mesh;
    dat_frame frame;
    float scale;
    world_solid_source source;
    uint32_t id;
} mesh_piece;

typedef VECTOR(mesh_piece) piece_vector;

mesh_piece piece_of_mesh(const collision_mesh *mesh, dat_frame frame, float scale);
mesh_piece piece_of_obstacle(geometry_cache *cache, const world_obstacle *obstacle);

// Adds nothing when nothing of the model collides.
void piece_add_model(geometry_cache *cache, piece_vector *to, world_solid_source source,
                     const dat_placed *placed, float scale);

// Moves the piece by `offset`, and visits those of its solids that then touch `box`.
void piece_visit(const mesh_piece *piece, world_vec offset, const world_box *box, world_solid_visitor *visit,
                 void *context);
