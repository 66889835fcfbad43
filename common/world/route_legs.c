#include "common/world/route_legs.h"

enum { MAX_REMEMBERED = 60000 }; // results, and stances
enum { KIND_LEG, KIND_DETOUR, KIND_DETOUR_LENGTH };

static const uint32_t BLOCKED = UINT32_MAX;
static const double SAME_FLOOR = 0.05;
static const double KEEP_OUT_STEP = 0.1;

double route_nearest_fraction(world_vec a, world_vec b, world_vec p) {
    world_vec way = {b.x - a.x, b.y - a.y, 0};
    double squared = vec_dot(way, way);
    return squared > 0 ? fmin(fmax(vec_dot(vec_sub(p, a), way) / squared, 0), 1) : 0;
}

static void add_bounds(void *context, const world_solid *solid) {
    world_box *bounds = context;
    *bounds = box_union(*bounds, solid->bounds);
}

static void add_obstacle(route_legs *l, const world_obstacle *obstacle) {
    world_vec origin = vec_add(world_block_offset(0, obstacle->cell), vec_of(obstacle->frame.origin));
    world_box bounds = {origin, origin};
    world_visit_obstacle(l->world, 0, obstacle, add_bounds, &bounds, NULL);
    vector_push(&l->hazards,
                (route_hazard){
                    .center = route_between(bounds.min, bounds.max, 0.5),
                    .radius = route_map_distance(bounds.min, bounds.max) / 2 + 2 * l->body.radius,
                    .obstacle = obstacle,
                });
}

// From a point to the line between the centres of a body's spheres.
static double distance_to_body(const world_body *body, world_vec feet, world_vec point) {
    feet.z = fmin(fmax(point.z, feet.z + body->lower), feet.z + body->upper);
    return vec_length(vec_sub(point, feet));
}

// A ball that the body starts in shrinks until it does not.
static void add_keep_out(route_legs *l, const route_keep_out *ball, world_vec start) {
    world_vec center = world_point_in(0, ball->at);
    double radius = fmin(ball->radius + l->body.radius, distance_to_body(&l->body, start, center) - 0.01);
    vector_push(&l->hazards, (route_hazard){.center = center, .radius = radius});
}

static bool is_full(const route_legs *l) {
    return l->results.count >= MAX_REMEMBERED || l->kept.count >= MAX_REMEMBERED;
}

static bool same_body(const world_body *a, const world_body *b) {
    return a->radius == b->radius && a->lower == b->lower && a->upper == b->upper &&
           a->step_up == b->step_up && a->step_down == b->step_down;
}

void route_legs_begin(route_legs *l, const route_request *request) {
    const world_walker *walker = &request->walker;
    const world_body *body = walker->body.radius > 0 ? &walker->body : &world_person;
    if (is_full(l) || !same_body(body, &l->body)) {
        route_map_free(&l->results);
        vector_free(&l->kept);
    }
    l->body = *body;
    l->request = request;
    l->problem.text[0] = 0;
    l->hazards.count = 0;
    for (size_t i = 0; i < walker->obstacle_count; i++) add_obstacle(l, &walker->obstacles[i]);
    for (size_t i = 0; i < request->keep_out_count; i++)
        add_keep_out(l, &request->keep_outs[i], world_point_in(0, request->from));
}

void route_legs_free(route_legs *l) {
    vector_free(&l->hazards);
    vector_free(&l->near);
    route_map_free(&l->results);
    vector_free(&l->kept);
}

bool route_legs_cancelled(const route_legs *l) {
    return l->request->cancel && atomic_load_explicit(l->request->cancel, memory_order_relaxed);
}

static bool passes_near(const route_hazard *hazard, world_vec a, world_vec b) {
    world_vec nearest = route_between(a, b, route_nearest_fraction(a, b, hazard->center));
    return route_map_distance(nearest, hazard->center) < hazard->radius;
}

static bool passes_a_hazard(const route_legs *l, world_vec a, world_vec b) {
    EACH (const route_hazard, hazard, l->hazards)
        if (passes_near(hazard, a, b)) return true;
    return false;
}

// The leg is clear, and crosses the ball on the map. Only walking it tells at what height.
static bool enters(route_legs *l, const route_hazard *ball, world_stance at, world_vec to) {
    world_walker walker = {.body = l->body};
    world_vec from = route_point(&at);
    double length = route_map_distance(from, to);
    double nearest = length * route_nearest_fraction(from, to, ball->center);
    double first = fmax(nearest - ball->radius, 0), last = fmin(nearest + ball->radius, length);
    int steps = (int)((last - first) / KEEP_OUT_STEP) + 1;
    for (int i = 0; i <= steps; i++) {
        double fraction = length > 0 ? (first + (last - first) * i / steps) / length : 0;
        world_vec way = vec_sub(route_between(from, to, fraction), route_point(&at));
        world_move move = world_walk(l->world, &walker, at, way.x, way.y);
        at = move.end;
        if (move.blocker || distance_to_body(&l->body, route_point(&at), ball->center) < ball->radius)
            return true;
    }
    return false;
}

bool route_legs_walk(route_legs *l, const world_stance *from, world_vec to, world_stance *end) {
    world_vec start = route_point(from);
    l->near.count = 0;
    EACH (const route_hazard, hazard, l->hazards)
        if (hazard->obstacle && passes_near(hazard, start, to)) vector_push(&l->near, *hazard->obstacle);
    world_walker walker = {.body = l->body, .obstacles = l->near.items, .obstacle_count = l->near.count};
    world_move move = world_walk(l->world, &walker, *from, to.x - start.x, to.y - start.y);
    if (move.blocker == WORLD_UNKNOWN && !l->problem.text[0])
        failure_set(&l->problem, "%s", world_problem(l->world));
    if (move.blocker) return false;
    EACH (const route_hazard, hazard, l->hazards)
        if (!hazard->obstacle && passes_near(hazard, start, to) && enters(l, hazard, *from, to)) return false;
    *end = move.end;
    return true;
}

// Points that differ only by rounding have the same key.
static uint64_t key_of(int kind, const world_stance *from, world_vec to) {
    const double numbers[] = {from->at.x, from->at.y, from->at.z, to.x, to.y};
    uint64_t key = route_key_mix(0, (int64_t)kind << 32 | from->at.cell);
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        key = route_key_mix(key, (int64_t)(numbers[i] * 65536 + 0.37));
    return key;
}

bool route_legs_recall(route_legs *l, const world_stance *from, world_vec to, world_stance *end) {
    if (passes_a_hazard(l, route_point(from), to)) return route_legs_walk(l, from, to, end);
    uint64_t key = key_of(KIND_LEG, from, to);
    uint32_t known = route_map_get(&l->results, key);
    if (known == BLOCKED) return false;
    if (known) {
        *end = l->kept.items[known - 1];
        return true;
    }
    bool clear = route_legs_walk(l, from, to, end);
    if (is_full(l) || (!clear && l->problem.text[0])) return clear;
    if (clear) vector_push(&l->kept, *end);
    route_map_set(&l->results, key, clear ? (uint32_t)l->kept.count : BLOCKED);
    return clear;
}

bool route_legs_join(route_legs *l, const world_stance *from, const world_stance *to) {
    world_stance end;
    return route_legs_recall(l, from, route_point(to), &end) && fabs(end.at.z - to->at.z) < SAME_FLOOR;
}

bool route_legs_join_once(route_legs *l, const world_stance *from, const world_stance *to) {
    world_stance end;
    return route_legs_walk(l, from, route_point(to), &end) && fabs(end.at.z - to->at.z) < SAME_FLOOR;
}

static bool detour_passes_a_hazard(const route_legs *l, const world_stance *from, route_detour detour) {
    EACH (const world_stance, to, detour) {
        if (passes_a_hazard(l, route_point(from), route_point(to))) return true;
        from = to;
    }
    return false;
}

void route_legs_keep_detour(route_legs *l, const world_stance *from, route_detour detour) {
    world_vec to = route_point(&detour.items[detour.count - 1]);
    if (is_full(l) || passes_a_hazard(l, route_point(from), to) || detour_passes_a_hazard(l, from, detour))
        return;
    if (route_map_get(&l->results, key_of(KIND_DETOUR, from, to))) return;
    route_map_set(&l->results, key_of(KIND_DETOUR, from, to), (uint32_t)l->kept.count + 1);
    route_map_set(&l->results, key_of(KIND_DETOUR_LENGTH, from, to), (uint32_t)detour.count);
    EACH (const world_stance, stance, detour) vector_push(&l->kept, *stance);
}

route_detour route_legs_detour(route_legs *l, const world_stance *from, world_vec to) {
    uint32_t first = route_map_get(&l->results, key_of(KIND_DETOUR, from, to));
    if (!first) return (route_detour){0};
    route_detour detour = {l->kept.items + first - 1,
                           route_map_get(&l->results, key_of(KIND_DETOUR_LENGTH, from, to))};
    return detour_passes_a_hazard(l, from, detour) ? (route_detour){0} : detour;
}
