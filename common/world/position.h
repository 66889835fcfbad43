// Positions in the world, and the arithmetic between landblocks.
//
// The world is 255 x 255 landblocks of 192 m, each of 8 x 8 squares. A position is a cell and a point
// measured from the south-west corner of that cell's landblock. Outdoors, x and y stay in [0, 192). Indoors
// they can be anything, so a dungeon overlaps other landblocks on paper: ask world_same_space before
// comparing positions.
#pragma once

#include "common/dat/cells.h"
#include "common/world/space.h"

enum { WORLD_BLOCKS = 255, WORLD_BLOCK_SIZE = 192, WORLD_SQUARES = 8, WORLD_SQUARE_SIZE = 24 };

typedef struct {
    uint32_t cell;
    double x, y, z; // of a body, the feet
} world_position;

// Wherever a function takes a `block`, the id of any cell in that landblock will do.
static inline uint32_t world_block_of(uint32_t cell) { return cell & 0xFFFF0000u; }
static inline int world_block_x(uint32_t cell) { return (int)(cell >> 24); }
static inline int world_block_y(uint32_t cell) { return (int)(cell >> 16 & 0xFF); }
static inline uint32_t world_block_at(int x, int y) { return (uint32_t)x << 24 | (uint32_t)y << 16; }
static inline bool world_is_indoors(uint32_t cell) { return (cell & 0xFFFF) >= DAT_FIRST_INDOOR_CELL; }

// The corner of the landblock `other`, in the coordinates of `block`.
static inline world_vec world_block_offset(uint32_t block, uint32_t other) {
    return (world_vec){(world_block_x(other) - world_block_x(block)) * WORLD_BLOCK_SIZE,
                       (world_block_y(other) - world_block_y(block)) * WORLD_BLOCK_SIZE, 0};
}

// The position's point in the coordinates of `block`.
static inline world_vec world_point_in(uint32_t block, world_position p) {
    return vec_add(world_block_offset(block, p.cell), (world_vec){p.x, p.y, p.z});
}

// The way from one position to another.
static inline world_vec world_offset(world_position from, world_position to) {
    return vec_sub(world_point_in(from.cell, to), (world_vec){from.x, from.y, from.z});
}

// The outdoor position of a point in the coordinates of `block`, which may lie in another landblock. Its
// cell is 0 when the point is off the map or not a number.
world_position world_outdoors_at(uint32_t block, world_vec point);

// Outdoors, works out the landblock and square anew from x and y, as above. An indoor position stays as it
// is.
world_position world_normalized(world_position p);
