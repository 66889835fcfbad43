// Points, boxes and frames in three dimensions. Metres; x is east, y north and z up.
#pragma once

#include <math.h>

#include "common/dat/types.h"

typedef struct {
    double x, y, z;
} world_vec;

static inline world_vec vec_of(dat_vec3 v) { return (world_vec){v.x, v.y, v.z}; }
static inline world_vec vec_add(world_vec a, world_vec b) {
    return (world_vec){a.x + b.x, a.y + b.y, a.z + b.z};
}
static inline world_vec vec_sub(world_vec a, world_vec b) {
    return (world_vec){a.x - b.x, a.y - b.y, a.z - b.z};
}
static inline world_vec vec_scale(world_vec v, double by) {
    return (world_vec){v.x * by, v.y * by, v.z * by};
}
static inline double vec_dot(world_vec a, world_vec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline double vec_length(world_vec v) { return sqrt(vec_dot(v, v)); }

static inline world_vec vec_cross(world_vec a, world_vec b) {
    return (world_vec){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

// Aligned with the axes.
typedef struct {
    world_vec min, max;
} world_box;

#define WORLD_EMPTY_BOX ((world_box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

static inline bool box_overlaps(const world_box *a, const world_box *b) {
    return a->min.x <= b->max.x && b->min.x <= a->max.x && a->min.y <= b->max.y && b->min.y <= a->max.y &&
           a->min.z <= b->max.z && b->min.z <= a->max.z;
}

static inline bool box_holds(const world_box *outer, const world_box *inner) {
    return outer->min.x <= inner->min.x && inner->max.x <= outer->max.x && outer->min.y <= inner->min.y &&
           inner->max.y <= outer->max.y && outer->min.z <= inner->min.z && inner->max.z <= outer->max.z;
}

static inline world_box box_moved(world_box box, world_vec by) {
    return (world_box){vec_add(box.min, by), vec_add(box.max, by)};
}

static inline world_box box_grown(world_box box, double by) {
    return (world_box){vec_sub(box.min, (world_vec){by, by, by}), vec_add(box.max, (world_vec){by, by, by})};
}

static inline world_box box_union(world_box a, world_box b) {
    return (world_box){{b.min.x < a.min.x ? b.min.x : a.min.x, b.min.y < a.min.y ? b.min.y : a.min.y,
                        b.min.z < a.min.z ? b.min.z : a.min.z},
                       {b.max.x > a.max.x ? b.max.x : a.max.x, b.max.y > a.max.y ? b.max.y : a.max.y,
                        b.max.z > a.max.z ? b.max.z : a.max.z}};
}

world_box box_of_points(const world_vec *points, size_t count);

// Takes local coordinates to outer ones: origin + x * axes[0] + y * axes[1] + z * axes[2].
typedef struct {
    world_vec origin, axes[3];
} world_transform;

// A rotation that is not a unit quaternion is made one.
world_transform transform_of(const dat_frame *frame, double scale);
world_vec transform_point(const world_transform *t, world_vec local);
world_vec transform_direction(const world_transform *t, world_vec local);
world_box transform_box(const world_transform *t, world_box local); // a box around the turned one
world_transform transform_inverse(const world_transform *t);

// A frame at `origin` that faces `heading`, in degrees clockwise from north.
dat_frame world_frame_facing(world_vec origin, double heading);
