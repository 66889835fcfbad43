#include "uiproc/view/ray.h"

#include "common/world/solids.h"

enum { STRETCH = 12 }; // metres of the ray that are searched at a time

typedef struct {
    const view_ray *ray;
    world_vec origin;
    view_hit nearest;
} search;

static world_vec point_at(const search *s, double distance) {
    return vec_add(s->origin, vec_scale(s->ray->direction, distance));
}

static void offer(search *s, double distance, world_vec normal) {
    if (distance < 0 || distance >= s->nearest.distance) return;
    s->nearest = (view_hit){.distance = distance, .point = point_at(s, distance), .normal = normal};
}

static bool is_over_polygon(const world_solid *polygon, world_vec at, double margin) {
    for (size_t i = 0; i < polygon->corner_count; i++) {
        world_vec corner = polygon->corners[i];
        world_vec edge = vec_sub(polygon->corners[(i + 1) % polygon->corner_count], corner);
        world_vec outwards = vec_cross(edge, polygon->normal);
        if (vec_dot(outwards, vec_sub(at, corner)) > margin * vec_length(outwards)) return false;
    }
    return true;
}

static void meet_polygon(search *s, const world_solid *polygon) {
    double approach = -vec_dot(s->ray->direction, polygon->normal);
    double height = vec_dot(vec_sub(s->origin, polygon->corners[0]), polygon->normal);
    if (approach <= 0 || height < 0) return;
    double distance = fmax(height - s->ray->radius, 0) / approach;
    double margin = s->ray->radius + 1e-6;
    // A ball that is past the edge when it first touches the plane can still come down on the face.
    bool touches = is_over_polygon(polygon, point_at(s, distance), margin);
    if (touches || is_over_polygon(polygon, point_at(s, height / approach), margin))
        offer(s, distance, polygon->normal);
}

// A cylinder is a sphere with the heights left out, between its two ends.
static void meet_round(search *s, const world_solid *solid) {
    bool upright = solid->kind == WORLD_CYLINDER;
    world_vec from = vec_sub(s->origin, solid->center), along = s->ray->direction;
    if (upright) {
        from.z = 0;
        along.z = 0;
    }
    double radius = solid->radius + s->ray->radius;
    double a = vec_dot(along, along), b = vec_dot(from, along), c = vec_dot(from, from) - radius * radius;
    if (a == 0 || b * b < a * c) return;
    double distance = (-b - sqrt(b * b - a * c)) / a;
    double height = point_at(s, distance).z - solid->center.z;
    if (upright && (height < 0 || height > solid->height)) return;
    offer(s, distance, vec_scale(vec_add(from, vec_scale(along, distance)), 1 / radius));
}

static void meet(void *context, const world_solid *solid) {
    search *s = context;
    if (solid->kind == WORLD_POLYGON)
        meet_polygon(s, solid);
    else if (!s->ray->skips_trunks)
        meet_round(s, solid);
}

bool view_ray_cast(world *w, const view_ray *ray, view_hit *out) {
    search s = {
        .ray = ray, .origin = {ray->from.x, ray->from.y, ray->from.z}, .nearest.distance = ray->reach};
    for (int start = 0; start < s.nearest.distance; start += STRETCH) {
        const world_vec ends[] = {point_at(&s, start), point_at(&s, fmin(start + STRETCH, ray->reach))};
        world_box box = box_grown(box_of_points(ends, COUNT_OF(ends)), ray->radius);
        world_visit_solids(w, ray->from.cell, box, meet, &s, NULL);
    }
    *out = s.nearest;
    return s.nearest.distance < ray->reach;
}
