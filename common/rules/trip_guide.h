// Where a player who follows a route by eye should head next.
#pragma once

#include "common/rules/place.h"
#include "proto/bus/state.h"

typedef struct {
    size_t next_point;  // the route's first point that lies ahead
    place toward;       // that point
    double astray;      // metres from the route
    double metres_left; // from the player, along it
} route_progress;

// The route must have points.
route_progress trip_guide_progress(const route_state *planned, const place *here);
