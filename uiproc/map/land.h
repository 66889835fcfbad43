// Paints the terrain: its colours shaded by slope, with water, roads, contours and steep ground.
#pragma once

#include "common/world/world.h"
#include "uiproc/map/canvas.h"

// The landblocks that have been read: 8 MB when that is all of them.
typedef struct map_land map_land;

__attribute__((returns_nonnull)) map_land *map_land_new(world *w);
void map_land_free(map_land *land); // takes NULL

// A landblock that the game data lacks is open sea, and a damaged one is left blank.
void map_land_paint(map_land *land, map_canvas *c);

// Around the landblocks that the game data has.
world_box map_land_extent(world *w);
