#include "common/world/route_gaps.h"

enum { MAX_OUTLINES = 48 };

// A solid cut level: the points within `radius` of a line.
typedef struct {
    world_vec a, b;
    double radius;
} outline;

typedef struct {
    world_vec feet;
    double heights[2]; // at which to cut: just above a step, or else at the upper sphere
    double range;
    outline items[MAX_OUTLINES];
    size_t count;
} section;

static world_vec nearest_on(const outline *o, world_vec p) {
    return route_between(o->a, o->b, route_nearest_fraction(o->a, o->b, p));
}

static bool cut_polygon(const world_solid *solid, double z, outline *out) {
    if (fabs(solid->normal.z) >= WORLD_WALKABLE_NORMAL_Z) return false;
    int crossings = 0;
    for (size_t i = 0; i < solid->corner_count; i++) {
        world_vec from = solid->corners[i], to = solid->corners[(i + 1) % solid->corner_count];
        if ((from.z < z) == (to.z < z)) continue;
        out->b = out->a;
        out->a = route_between(from, to, (z - from.z) / (to.z - from.z));
        crossings++;
    }
    return crossings >= 2;
}

static bool cut(const world_solid *solid, double z, outline *out) {
    *out = (outline){0};
    if (z < solid->bounds.min.z || z > solid->bounds.max.z) return false;
    if (solid->kind == WORLD_POLYGON) return cut_polygon(solid, z, out);
    *out = (outline){.a = solid->center, .b = solid->center, .radius = solid->radius};
    return true;
}

static void add_solid(void *context, const world_solid *solid) {
    section *s = context;
    outline o;
    if (s->count == MAX_OUTLINES || (!cut(solid, s->heights[0], &o) && !cut(solid, s->heights[1], &o)))
        return;
    if (route_map_distance(nearest_on(&o, s->feet), s->feet) - o.radius > s->range) return;
    s->items[s->count] = o;
    s->count++;
}

// The narrowest place between two outlines, by going from each to the nearest point of the other. Returns its
// width.
static double gap_between(const outline *first, const outline *second, world_vec from, route_gap *out) {
    world_vec a, b = from;
    for (int i = 0; i < 2; i++) {
        a = nearest_on(first, b);
        b = nearest_on(second, a);
    }
    double apart = route_map_distance(a, b);
    double width = apart - first->radius - second->radius;
    if (width > 0)
        *out = (route_gap){.middle = route_between(a, b, (first->radius + width / 2) / apart),
                           .along = {(a.y - b.y) / apart, (b.x - a.x) / apart, 0}};
    return width;
}

// Whether the gap is a new one, and nothing else stands in it.
static bool is_worth_trying(const section *s, const route_gaps *found, const route_gap *gap, double radius) {
    for (size_t i = 0; i < found->count; i++)
        if (route_map_distance(found->items[i].middle, gap->middle) < 0.01) return false;
    for (const outline *o = s->items; o < s->items + s->count; o++)
        if (route_map_distance(nearest_on(o, gap->middle), gap->middle) - o->radius < radius) return false;
    return true;
}

route_gaps route_gaps_near(route_legs *l, const world_stance *at, double slack) {
    const world_body *body = &l->body;
    section s = {.feet = {at->at.x, at->at.y, at->at.z},
                 .heights = {at->at.z + body->step_up + 0.05, at->at.z + body->upper},
                 .range = 2 * body->radius + slack};
    world_box box = box_grown((world_box){s.feet, s.feet}, s.range);
    box.min.z = s.heights[0];
    box.max.z = s.heights[1];
    world_visit_solids(l->world, at->at.cell, box, add_solid, &s, NULL);
    EACH (const route_hazard, hazard, l->hazards)
        if (hazard->obstacle &&
            route_map_distance(hazard->center, route_point(at)) < hazard->radius + s.range)
            world_visit_obstacle(l->world, at->at.cell, hazard->obstacle, add_solid, &s, NULL);

    route_gaps found = {0};
    for (size_t i = 0; i < s.count; i++) {
        for (size_t j = 0; j < i && found.count < ROUTE_MAX_GAPS; j++) {
            route_gap gap;
            double width = gap_between(&s.items[i], &s.items[j], s.feet, &gap);
            if (!(width > 2 * body->radius && width < s.range)) continue;
            if (!is_worth_trying(&s, &found, &gap, body->radius)) continue;
            found.items[found.count] = gap;
            found.count++;
        }
    }
    for (size_t i = 0; i < found.count; i++)
        found.items[i].middle = vec_add(found.items[i].middle, world_block_offset(0, at->at.cell));
    return found;
}
