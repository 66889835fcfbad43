// Where a route may end.
#pragma once

#include "common/world/route_legs.h"

typedef struct {
    uint32_t cell;
    world_vec point;
    double reach; // 0: at the point
    bool any_height;
} route_goal;

bool route_goal_is_met(const route_goal *goal, const world_stance *at);

// Where a body that comes straight from `from` can stop.
world_vec route_goal_approach(const route_goal *goal, world_vec from);

// Each replaces the contents of `out` with stances that meet the goal and that a body can step into: the one
// at its point, or many spread over its reach.
void route_goal_middle(route_legs *l, const route_goal *goal, route_path *out);
void route_goal_spread(route_legs *l, const route_goal *goal, route_path *out);
