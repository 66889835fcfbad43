// Inside common/world: gathering what is in a box, whichever landblock or cell lists it.
#pragma once

#include "common/world/landblocks.h"

// A cell, and how far its landblock's corner is from that of the coordinates in use.
typedef struct {
    indoor_cell *cell;
    world_vec offset;
} placed_cell;

// Where a file that is missing or damaged would be.
typedef struct {
    world_box bounds;
    const char *problem;
} unknown_part;

// What is in a box. A zeroed one is empty and ready, and it keeps its memory from one use to the next.
typedef struct {
    VECTOR(placed_cell) cells; // whose rooms touch the box
    solid_list solids;         // terrain aside
    VECTOR(unknown_part) unknown;
    bool has_barriers; // in one of the cells, or on some square of a landblock that the box touches
} box_contents;

void contents_clear(box_contents *contents);
void contents_free(box_contents *contents);

// Each adds what touches `box`, once moved by `offset`.
void contents_add_piece(box_contents *to, const mesh_piece *piece, world_vec offset, const world_box *box);
void contents_add_objects(box_contents *to, const indoor_cell *cell, world_vec offset, const world_box *box);
void contents_add_cell(box_contents *to, indoor_cell *cell, world_vec offset,
                       const world_box *box); // with its objects

// Adds what stands on the land, and the cells that are joined to it. The box is in the coordinates of
// `block`.
void contents_add_land(box_contents *to, geometry_cache *cache, uint32_t block, const world_box *box);
