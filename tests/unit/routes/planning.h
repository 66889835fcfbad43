// What the route tests share.
#pragma once

#include "common/world/route.h"
#include "tests/support/support.h"

typedef struct {
    world *world;
    route_planner *planner;
    route found;
    failure why;
} planning;

planning *planning_open(const char *folder);
void planning_close(planning *p);

// Plans into p->found. A route is walked again from its start, and fails the test unless every leg is clear
// and ends where the route says.
route_outcome planning_try(planning *p, route_request request);

world_position planning_end(const planning *p);
