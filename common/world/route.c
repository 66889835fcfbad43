#include "common/world/route.h"

#include "common/world/route_search.h"
#include "common/world/route_smooth.h"

struct route_planner {
    route_legs legs;
    route_guide *guide;
    route_path ends, path; // scratch
};

route_planner *route_planner_new(world *w) {
    route_planner *p = memory_allocate(1, sizeof *p);
    p->legs.world = w;
    p->guide = route_guide_new(w);
    return p;
}

void route_planner_free(route_planner *p) {
    if (!p) return;
    route_legs_free(&p->legs);
    route_guide_free(p->guide);
    vector_free(&p->ends);
    vector_free(&p->path);
    free(p);
}

void route_free(route *r) {
    vector_free(&r->points);
    r->metres = 0;
}

// Leaves the way in p->path.
static bool walk_straight(route_planner *p, const world_stance *start, const route_goal *goal) {
    p->path.count = 0;
    vector_push(&p->path, *start);
    if (route_goal_is_met(goal, start)) return true;
    world_stance end;
    if (!route_legs_walk(&p->legs, start, route_goal_approach(goal, route_point(start)), &end)) return false;
    vector_push(&p->path, end);
    return route_goal_is_met(goal, &end);
}

static route_outcome search_to_ends(route_planner *p, const world_stance *start, const route_goal *goal) {
    return p->ends.count ? route_search(&p->legs, p->guide, start, goal, &p->ends, &p->path) : ROUTE_NO_WAY;
}

// Leaves the way in p->path. When there is nowhere to stand at the goal, p->ends is empty. The goal's own
// point is tried first, because looking for floors all over its reach is slow in a large dungeon.
static route_outcome find_way(route_planner *p, const world_stance *start, const route_goal *goal) {
    if (walk_straight(p, start, goal)) return ROUTE_FOUND;
    route_goal_middle(&p->legs, goal, &p->ends);
    route_outcome outcome = search_to_ends(p, start, goal);
    if (outcome == ROUTE_FOUND || outcome == ROUTE_CANCELLED || !goal->reach) return outcome;
    route_goal_spread(&p->legs, goal, &p->ends);
    return search_to_ends(p, start, goal);
}

// A goal with no reach is on the floor under its position.
static route_goal goal_of(route_planner *p, const route_request *request, world_position to) {
    world_ground ground;
    world_stance stance;
    if (request->any_height)
        to.z = world_ground_at(p->legs.world, to.cell, to.x, to.y, &ground, NULL) ? ground.z : 0;
    else if (!(request->reach > 0) && world_place(p->legs.world, &p->legs.body, to, &stance, NULL))
        to = stance.at;
    return (route_goal){.cell = to.cell,
                        .point = world_point_in(0, to),
                        .reach = fmin(fmax(request->reach, 0), ROUTE_MAX_DISTANCE),
                        .any_height = request->any_height};
}

// Falls back on a wider reach: for map coordinates, and for a point too near a wall to stand on.
static route_outcome find_way_or_near(route_planner *p, const world_stance *start, route_goal goal) {
    route_outcome outcome = find_way(p, start, &goal);
    if (outcome != ROUTE_NO_WAY) return outcome;
    if (goal.any_height && goal.reach < WORLD_SQUARE_SIZE / 2.0)
        goal.reach = WORLD_SQUARE_SIZE / 2.0;
    else if (!goal.reach && !p->ends.count)
        goal.reach = p->legs.body.radius;
    else
        return outcome;
    return find_way(p, start, &goal);
}

static route_outcome explain(const route_planner *p, route_outcome outcome, failure *why) {
    if (outcome == ROUTE_CANCELLED) {
        failure_set(why, "the search for a route was cancelled");
    } else if (outcome == ROUTE_TOO_FAR) {
        failure_set(why, "there is no way there on foot, unless by a detour too long to search");
    } else if (p->legs.problem.text[0]) {
        failure_set(why, "no way there can be found, because %s", p->legs.problem.text);
        return ROUTE_NO_GEOMETRY;
    } else if (!p->ends.count) {
        failure_set(why, "there is no way there on foot: it has no room to stand");
    } else {
        failure_set(why, "there is no way there on foot");
    }
    return outcome;
}

static bool is_in_the_world(world_position p) {
    return p.cell && vec_length((world_vec){p.x, p.y, p.z}) < WORLD_BLOCKS * WORLD_BLOCK_SIZE;
}

// The guide tells the dungeons of one landblock apart, with less reading than world_same_space.
static bool may_share_space(world *w, uint32_t a, uint32_t b) {
    if (world_is_indoors(a) && world_is_indoors(b) && world_block_of(a) == world_block_of(b)) return true;
    return world_same_space(w, a, b);
}

static bool can_be_read(world *w, world_position at, failure *why) {
    world_ground ground;
    if (!world_is_indoors(at.cell)) return world_ground_at(w, at.cell, at.x, at.y, &ground, why);
    arena scratch = {0};
    bool read = dat_read_env_cell(world_dats(w), at.cell, &scratch, why);
    arena_free(&scratch);
    return read;
}

// The quick refusals. Sets `start` when there is none.
static route_outcome check_ends(route_planner *p, world_position from, world_position to, world_stance *start,
                                failure *why) {
    world *w = p->legs.world;
    failure cause = {"it is outside the world"};
    if (!is_in_the_world(from) || !world_place(w, &p->legs.body, from, start, &cause)) {
        failure_set(why, "there is nowhere to stand at the start: %s", cause.text);
        return ROUTE_NO_FOOTING;
    }
    if (!is_in_the_world(to)) {
        failure_set(why, "there is no way there on foot: it is outside the world");
        return ROUTE_NO_WAY;
    }
    if (!can_be_read(w, to, &p->legs.problem)) return explain(p, ROUTE_NO_GEOMETRY, why);
    if (!may_share_space(w, start->at.cell, to.cell)) {
        failure_set(why, "there is no way there on foot: a dungeon is entered and left only by a portal");
        return ROUTE_NO_WAY;
    }
    double distance = route_map_distance(route_point(start), world_point_in(0, to));
    if (distance > ROUTE_MAX_DISTANCE) {
        failure_set(why, "that is %.1f km away, and routes reach %d km", ceil(distance / 100) / 10,
                    ROUTE_MAX_DISTANCE / 1000);
        return ROUTE_TOO_FAR;
    }
    return ROUTE_FOUND;
}

route_outcome route_plan(route_planner *p, const route_request *request, route *out, failure *why) {
    out->points.count = 0;
    out->metres = 0;
    route_legs_begin(&p->legs, request);
    world_position to = request->to;
    if (request->any_height) to.z = 0;
    to = world_normalized(to);
    world_stance start;
    route_outcome outcome = check_ends(p, world_normalized(request->from), to, &start, why);
    if (outcome != ROUTE_FOUND) return outcome;

    outcome = find_way_or_near(p, &start, goal_of(p, request, to));
    if (outcome == ROUTE_FOUND) route_smooth(&p->legs, &p->path);
    if (route_legs_cancelled(&p->legs)) outcome = ROUTE_CANCELLED;
    if (outcome != ROUTE_FOUND) return explain(p, outcome, why);

    EACH (const world_stance, stance, p->path) {
        if (out->points.count)
            out->metres += route_map_distance(route_point(stance - 1), route_point(stance));
        vector_push(&out->points, stance->at);
    }
    return ROUTE_FOUND;
}
