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

typedef struct {
    bool known; // a trip is on show, and has a step to go
    const trip_step *step;
    bool along_route;    // otherwise the way is a straight line, or the step is a recall
    double metres, turn; // left of its walk; degrees clockwise from where the character faces
} trip_guidance;

trip_guidance trip_guide_of(const app_state *s);
