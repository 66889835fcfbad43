// The straight walks that routes are made of: the body's sweep, with a request's obstacles and keep-outs, and
// a memory of the results that do not depend on them.
//
// Throughout the planner, a point is in the coordinates of landblock 0.
#pragma once

#include "common/world/route.h"
#include "common/world/route_tables.h"

typedef VECTOR(world_stance) route_path; // there is a leg from each stance to the next

static inline world_vec route_point(const world_stance *s) { return world_point_in(0, s->at); }

static inline double route_map_distance(world_vec a, world_vec b) {
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

// The fraction of the way from `a` to `b`, over the map, that is nearest to `p`.
double route_nearest_fraction(world_vec a, world_vec b, world_vec p);

static inline world_vec route_between(world_vec a, world_vec b, double fraction) {
    return vec_add(a, vec_scale(vec_sub(b, a), fraction));
}

// One of `count` level vectors, spread evenly round a circle.
static inline world_vec route_spoke(int number, int count, double length) {
    double angle = 2 * M_PI * number / count;
    return (world_vec){length * cos(angle), length * sin(angle), 0};
}

// What a request adds to the world, as a ball.
typedef struct {
    world_vec center;
    double radius;                  // within which it matters to a body
    const world_obstacle *obstacle; // NULL for a keep-out
} route_hazard;

// Set `world`, and leave the rest zero.
typedef struct {
    world *world;
    world_body body;
    const route_request *request;
    VECTOR(route_hazard) hazards;
    VECTOR(world_obstacle) near; // scratch: the obstacles along one leg
    failure problem;             // the request's first missing or damaged file, if any

    route_map results; // by leg or detour: where in `kept` it is
    route_path kept;
} route_legs;

// Takes up a request, which must last until the next one.
void route_legs_begin(route_legs *l, const route_request *request);
void route_legs_free(route_legs *l);

bool route_legs_cancelled(const route_legs *l);

// Walks to the x and y of `to`. `end` is set when the way is clear.
bool route_legs_walk(route_legs *l, const world_stance *from, world_vec to, world_stance *end);

// The same, for a leg that a later route may ask about again.
bool route_legs_recall(route_legs *l, const world_stance *from, world_vec to, world_stance *end);

// Whether a straight walk leads from one stance to the other, and not to a floor above or below it.
bool route_legs_join(route_legs *l, const world_stance *from, const world_stance *to);
bool route_legs_join_once(route_legs *l, const world_stance *from, const world_stance *to); // not remembered

// A detour is the stances that followed `from` on the way to the last of them, when the straight way was
// blocked.
typedef struct {
    const world_stance *items;
    size_t count;
} route_detour;

void route_legs_keep_detour(route_legs *l, const world_stance *from, route_detour detour);

// Empty when none is known. It lasts until the next call with `l`.
route_detour route_legs_detour(route_legs *l, const world_stance *from, world_vec to);
