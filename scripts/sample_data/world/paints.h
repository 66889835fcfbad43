// The textures of the world: each is a pattern in two or three colours.
#pragma once

#include "scripts/sample_data/writer/archive.h"

typedef enum {
    UNPAINTED,
    PAINT_CREAM_PLASTER,
    PAINT_OCHRE_PLASTER,
    PAINT_ROSE_PLASTER,
    PAINT_TIMBER,
    PAINT_WOOD,
    PAINT_BOARDS,
    PAINT_GREEN_BOARDS,
    PAINT_BLUE_BOARDS,
    PAINT_RED_BOARDS,
    PAINT_MASONRY,
    PAINT_DEEP_MASONRY,
    PAINT_MOSSY_MASONRY,
    PAINT_FLAGSTONES,
    PAINT_COBBLES,
    PAINT_STONE,
    PAINT_THATCH,
    PAINT_TILES,
    PAINT_SLATES,
    PAINT_BARK,
    PAINT_BIRCH_BARK,
    PAINT_LEAVES,
    PAINT_PALE_LEAVES,
    PAINT_AUTUMN_LEAVES,
    PAINT_BLOSSOM,
    PAINT_FLOWERS,
    PAINT_NEEDLES,
    PAINT_BLADES,
    PAINT_VIOLET,
    PAINT_SOIL,
    PAINT_IRON,
    PAINT_STEEL,
    PAINT_GOLD,
    PAINT_WHITE,
    PAINT_RED,
    PAINT_RUSSET,
    PAINT_SPECKLED,
    PAINT_CANVAS,
    PAINT_AWNING,
    PAINT_WATER,
    // These glow.
    PAINT_FLAME,
    PAINT_CRYSTAL,
    PAINT_SWIRL,
    // These are for the ground, and have no Surface.
    PAINT_LAWN,
    PAINT_MEADOW,
    PAINT_FOREST_FLOOR,
    PAINT_HEATH,
    PAINT_CRAG,
    PAINT_SAND,
    PAINT_SHALLOWS,
    PAINT_DEEP_WATER,
    PAINT_ROAD,
    PAINT_COUNT
} paint;

// The paints' files, and the container that the world's models are written to.
typedef struct {
    archive *portal;
    uint32_t textures[PAINT_COUNT], surfaces[PAINT_COUNT];
} paint_set;

paint_set paints_write(archive *portal);

float paints_size(paint p);     // the metres that one repeat covers
uint32_t paints_color(paint p); // its middle tone, as 0xRRGGBB
