// Finds a way that the body can walk, with no regard for how it winds.
#pragma once

#include "common/world/route_goal.h"
#include "common/world/route_guide.h"

// Replaces the contents of `out` when the outcome is ROUTE_FOUND. The others are ROUTE_NO_WAY, ROUTE_TOO_FAR
// and ROUTE_CANCELLED. `ends` are stances that meet the goal: the search heads for their cells.
route_outcome route_search(route_legs *l, route_guide *g, const world_stance *start, const route_goal *goal,
                           const route_path *ends, route_path *out);
