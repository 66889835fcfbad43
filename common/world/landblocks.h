// Inside common/world: a landblock with all that stands on it.
#pragma once

#include "common/world/indoors.h"

typedef struct landblock {
    world_terrain terrain; // its `land` is NULL when that cannot be read
    bool sea;
    const char *problem; // why the outdoors here is unknown, or NULL

    // Only once it has been furnished:
    bool furnished;
    bool all_dungeon;
    uint32_t cell_count;
    DAT_LIST(mesh_piece) pieces;                    // objects, scenery and shells
    cell_list land_cells;                           // those that are joined to the outdoors
    world_box reach;                                // of those pieces and cells
    uint32_t houses[WORLD_SQUARES * WORLD_SQUARES]; // whose barrier is on each square, or 0
    bool has_barriers;
} landblock;

const landblock *landblock_terrain(geometry_cache *cache, uint32_t block);
const landblock *landblock_furnished(geometry_cache *cache, uint32_t block);

// The first of all the landblock's cells that holds a point in its coordinates, or NULL.
indoor_cell *landblock_cell_at(geometry_cache *cache, uint32_t block, world_vec point);

// The cell, if it is in a dungeon; else NULL.
indoor_cell *landblock_dungeon_cell(geometry_cache *cache, uint32_t cell);

// The house whose barrier is on a square or in a cell, or 0.
uint32_t landblock_house_at(geometry_cache *cache, uint32_t cell);

// The landblocks from x0, y0 to x1, y1 inclusive.
typedef struct {
    int x0, y0, x1, y1;
} block_range;

// Those on the map that a box in the coordinates of `block` touches.
block_range landblock_range(uint32_t block, const world_box *box);
