#include "common/world/position.h"

// Splits a coordinate into whole landblocks, added to *block, and the rest. The rest stays below 192 even
// when it is rounded to a float for the server.
static inline double wrap(double coordinate, int *block) {
    static const double last = WORLD_BLOCK_SIZE - 0x1p-16;
    if (coordinate >= 0 && coordinate < last) return coordinate;
    int blocks = (int)floor(coordinate / WORLD_BLOCK_SIZE);
    *block += blocks;
    double rest = coordinate - blocks * WORLD_BLOCK_SIZE;
    return rest < last ? rest : last;
}

world_position world_outdoors_at(uint32_t block, world_vec point) {
    enum { MAP_SIZE = (WORLD_BLOCKS + 1) * WORLD_BLOCK_SIZE };
    if (!(fabs(point.x) < MAP_SIZE && fabs(point.y) < MAP_SIZE && isfinite(point.z)))
        return (world_position){0};
    int block_x = world_block_x(block), block_y = world_block_y(block);
    double x = wrap(point.x, &block_x);
    double y = wrap(point.y, &block_y);
    if (block_x < 0 || block_x >= WORLD_BLOCKS || block_y < 0 || block_y >= WORLD_BLOCKS)
        return (world_position){0};
    int square = (int)(x / WORLD_SQUARE_SIZE) * WORLD_SQUARES + (int)(y / WORLD_SQUARE_SIZE) + 1;
    return (world_position){
        .cell = world_block_at(block_x, block_y) | (uint32_t)square, .x = x, .y = y, .z = point.z};
}

world_position world_normalized(world_position p) {
    return world_is_indoors(p.cell) ? p : world_outdoors_at(p.cell, (world_vec){p.x, p.y, p.z});
}
