// Finds the gaps near a body that it only just fits through, which a grid of steps would miss.
#pragma once

#include "common/world/route_legs.h"

enum { ROUTE_MAX_GAPS = 8 };

typedef struct {
    world_vec middle; // of the narrowest place
    world_vec along;  // a level unit vector through it, one way or the other
} route_gap;

typedef struct {
    route_gap items[ROUTE_MAX_GAPS];
    size_t count;
} route_gaps;

// Those of less than the body's width plus `slack`. They are only worth trying: nothing has been walked.
route_gaps route_gaps_near(route_legs *l, const world_stance *at, double slack);
