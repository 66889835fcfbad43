// A rough map that tells the search which way to try. Its areas are the squares of the land and the indoor
// cells, and its gates are the edges and portals between them. It is optimistic: where it knows no way there
// is none, but a body may be unable to follow the way that it gives.
#pragma once

#include "common/world/route_legs.h"

typedef struct route_guide route_guide;

route_guide *route_guide_new(world *w);
void route_guide_free(route_guide *g);

// Starts on a new route, which ends at `goal` in the cell of one of `ends`. The first missing or damaged file
// that it meets is described in `problem`, which must last.
void route_guide_begin(route_guide *g, const world_stance *start, world_vec goal, const route_path *ends,
                       failure *problem);

// Where to head for.
typedef struct {
    uint32_t gate; // 0 for the goal itself
    world_vec point;
    double rest; // metres from there to the goal, with penalties
} route_aim;

// False when the guide knows no way from there.
bool route_guide_aim(route_guide *g, const world_stance *from, route_aim *out);

route_aim route_guide_after(const route_guide *g, route_aim aim); // the next one; the goal follows itself

// Makes a gate that the body has failed to get to cost more, for this route.
void route_guide_penalize(route_guide *g, uint32_t gate);

bool route_guide_met_limit(const route_guide *g); // it left out land that is past ROUTE_MAX_DETOUR
