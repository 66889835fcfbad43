#include "common/world/route_goal.h"

enum { RINGS = 3, SPOKES = 24, MAX_LEVELS = 4, WAYS_IN = 8 };

static const double AT_THE_POINT = 0.001, SAME_FLOOR = 0.05;
static const double INSIDE_REACH = 0.97; // of the reach
static const double LEVEL_HEIGHT = 2;    // floors are no nearer to each other

bool route_goal_is_met(const route_goal *goal, const world_stance *at) {
    world_vec way = vec_sub(route_point(at), goal->point);
    if (goal->any_height || (!goal->reach && fabs(way.z) < SAME_FLOOR)) way.z = 0;
    return vec_length(way) <= fmax(goal->reach, AT_THE_POINT);
}

// The reach over the map, for feet at height `z`.
static double reach_at(const route_goal *goal, double z) {
    double reach = INSIDE_REACH * goal->reach, rise = goal->any_height ? 0 : z - goal->point.z;
    return sqrt(fmax(reach * reach - rise * rise, 0));
}

world_vec route_goal_approach(const route_goal *goal, world_vec from) {
    double distance = route_map_distance(from, goal->point);
    return distance > 0 ? route_between(goal->point, from, fmin(reach_at(goal, from.z) / distance, 1)) : from;
}

// A body can be put down overlapping a wall, but cannot walk there.
static bool can_step_into(route_legs *l, const world_stance *at) {
    for (int i = 0; i < WAYS_IN; i++) {
        world_stance beside;
        world_vec to = vec_add(route_point(at), route_spoke(i, WAYS_IN, 0.05));
        if (route_legs_walk(l, at, to, &beside) && route_legs_join_once(l, &beside, at)) return true;
    }
    return false;
}

static bool stand(route_legs *l, const route_goal *goal, world_vec offset, world_stance *out) {
    world_vec p = vec_sub(vec_add(goal->point, offset), world_block_offset(0, goal->cell));
    world_ground ground;
    if (goal->any_height && world_ground_at(l->world, goal->cell, p.x, p.y, &ground, NULL)) p.z = ground.z;
    return world_place(l->world, &l->body, world_normalized((world_position){goal->cell, p.x, p.y, p.z}), out,
                       NULL);
}

// Tries a point at a fraction of the reach, which is less over the map on a floor above or below the goal.
static void add_stance(route_legs *l, const route_goal *goal, world_vec fraction, double rise,
                       route_path *out) {
    world_stance at;
    for (int attempt = 0; attempt < 2; attempt++) {
        world_vec offset = vec_scale(fraction, reach_at(goal, goal->point.z + (attempt ? rise : 0)));
        offset.z = rise;
        if (!stand(l, goal, offset, &at)) return;
        if (route_goal_is_met(goal, &at)) {
            if (can_step_into(l, &at)) vector_push(out, at);
            return;
        }
        rise = at.at.z - goal->point.z;
    }
}

void route_goal_middle(route_legs *l, const route_goal *goal, route_path *out) {
    out->count = 0;
    add_stance(l, goal, (world_vec){0}, 0, out);
}

void route_goal_spread(route_legs *l, const route_goal *goal, route_path *out) {
    out->count = 0;
    int levels = goal->any_height ? 0 : (int)fmin((goal->reach + 1) / LEVEL_HEIGHT, MAX_LEVELS);
    for (int level = -levels; level <= levels; level++) {
        add_stance(l, goal, (world_vec){0}, level * LEVEL_HEIGHT, out);
        for (int ring = 1; ring <= RINGS; ring++) {
            int spokes = SPOKES * ring / RINGS;
            for (int i = 0; i < spokes; i++)
                add_stance(l, goal, route_spoke(i, spokes, (double)ring / RINGS), level * LEVEL_HEIGHT, out);
        }
    }
}
