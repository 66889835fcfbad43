// Inside common/world: the geometry around a body, and which cell the body is in.
//
// Points are the centre of the lower sphere, in the coordinates of the neighbourhood's landblock.
#pragma once

#include "common/world/body.h"
#include "common/world/state.h"

// Makes w->near cover `box`, which is in the coordinates of the landblock of `cell`, for a body in that cell.
// Returns NULL, or why that cell is unknown.
const char *neighborhood_cover(world *w, uint32_t cell, const world_box *box);

// Whether the terrain and the shells count: outdoors, and where the body touches the plane of a way out.
bool neighborhood_is_open(const neighborhood *near, const world_body *body, uint32_t cell, world_vec center);

// The cell of a body that has moved a little from `cell`. 0 off the map.
uint32_t neighborhood_next_cell(const neighborhood *near, const world_body *body, uint32_t cell,
                                world_vec center);

// Any of its cells that holds the point, or 0.
uint32_t neighborhood_cell_at(const neighborhood *near, world_vec point);

// Whether the body touches a square or a cell that has a house's barrier.
bool neighborhood_is_barred(world *w, const world_body *body, bool open, world_vec center);
