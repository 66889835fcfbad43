// The islands: their shape, what covers them and their roads.
#pragma once

#include "scripts/sample_data/writer/cells.h"

// Terrain types. The format fixes which are water.
enum {
    LAND_CRAG = 0,
    LAND_MEADOW = 1,
    LAND_LAWN = 3,
    LAND_SAND = 10,
    LAND_HEATH = 14,
    LAND_SHALLOWS = 18,
    LAND_DEEP_WATER = 20,
    LAND_FOREST = 21,
};

enum { LAND_BARE, LAND_LOWLAND, LAND_UPLAND }; // scene slots

bool land_has_block(uint32_t block); // an island's, or of the sea around one
landblock_spec land_block(uint32_t block);

// The height of a square's south-west corner. The squares of villages and of contracts' contacts are level.
float land_height_of(uint32_t cell);
