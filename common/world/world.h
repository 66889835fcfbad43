// The world's geometry, read on demand from a folder of game data. It holds no player's state.
//
// A world is for one thread at a time; another thread opens its own. Its cache is private and bounded, so no
// pointer into it is ever handed out: lists are made in the caller's arena. Where a file is missing or
// damaged, what depends on it fails with the reason in `why` (which may be NULL), and the rest of the world
// still works.
//
// See also body.h, for what a body can do, and solids.h, for the collision geometry in a box.
#pragma once

#include "common/world/terrain.h"

typedef struct world world;

// NULL when client_cell_1.dat, client_portal.dat or the Region is missing or damaged. Takes constant time.
world *world_open(const char *folder, failure *why);
void world_close(world *w); // takes NULL

// For maps and views, which read a landblock's land, buildings, objects and cells with common/dat/cells.h.
dat_set *world_dats(world *w);
const dat_region *world_region(const world *w);

// The cache is emptied before a query that finds it over its limit, so it holds at most the limit and what
// one query needs.
enum { WORLD_DEFAULT_CACHE_LIMIT = 16 << 20 };
void world_set_cache_limit(world *w, size_t bytes);

typedef struct {
    size_t cache_bytes;
    size_t cells_read; // indoor cells decoded since the world was opened
} world_usage;

world_usage world_usage_of(const world *w);

// The terrain at x and y in the coordinates of `block`; they may lie in another landblock.
bool world_ground_at(world *w, uint32_t block, double x, double y, world_ground *out, failure *why);

// A tree or a rock. These are computed from the terrain, not stored, and they block.
typedef struct {
    dat_placed placed;
    float scale;
} world_scenery_item;

typedef DAT_LIST(world_scenery_item) world_scenery;

bool world_scenery_of(world *w, uint32_t block, arena *memory, world_scenery *out, failure *why);

// Whether no chain of portals joins the cell to the outdoors. False for a square, and for a house's cellar.
bool world_in_dungeon(world *w, uint32_t cell);

// Whether two cells' coordinates can be compared: both belong to the land and its buildings, or both to the
// same dungeon. One landblock can hold land and several dungeons. In a dungeon this reads all of its cells.
bool world_same_space(world *w, uint32_t cell, uint32_t other);

// The cell that holds a bare point, given in the coordinates of `block`: an indoor cell if there is one, else
// the square. 0 in the rock of a landblock that is all dungeon, and off the map. It may read all of the
// landblock's cells; a body keeps its cell as state instead.
uint32_t world_cell_at(world *w, uint32_t block, world_vec point);
