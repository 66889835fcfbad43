// Inside uiproc/view: a landblock's terrain as a mesh. Its texture coordinates span the landblock once, from
// the north-west.
#pragma once

#include "common/world/world.h"
#include "uiproc/draw/scene.h"

enum { LAND_SQUARES = WORLD_SQUARES * WORLD_SQUARES };

typedef struct {
    scene_mesh *mesh;                  // release it with free()
    uint32_t starts[LAND_SQUARES + 1]; // the first index of each square, in the order of their cells
    world_box bounds;
} terrain_mesh;

// The squares whose bits are set in `built_on` are cut away inside indoor cells, so that floors and cellars
// show.
terrain_mesh terrain_mesh_new(world *w, const world_terrain *t, uint64_t built_on);

world_box terrain_mesh_square_bounds(const world_terrain *t, int i, int j);
