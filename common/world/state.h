// Inside common/world: what a world holds.
#pragma once

#include "common/world/contents.h"

// The geometry around a body, in the coordinates of one landblock. It is kept while the body stays in its
// box, so that most steps gather nothing.
typedef struct {
    bool valid;
    uint32_t block;
    world_box box;
    bool in_dungeon;
    box_contents fixed;
} neighborhood;

struct world {
    geometry_cache cache;
    size_t cache_limit;
    neighborhood near;
    failure problem; // of the latest WORLD_UNKNOWN

    // Working memory, kept so that a step allocates nothing.
    box_contents obstacles;
    cell_vector search;
    VECTOR(const world_solid *) in_reach;
};

// Called first by every query, when nothing points into the cache: empties it if it is over its limit.
geometry_cache *world_begin_query(world *w);
