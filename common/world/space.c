#include "common/world/space.h"

static double lesser(double a, double b) { return b < a ? b : a; }
static double greater(double a, double b) { return b > a ? b : a; }

world_box box_union(world_box a, world_box b) {
    return (world_box){{lesser(a.min.x, b.min.x), lesser(a.min.y, b.min.y), lesser(a.min.z, b.min.z)},
                       {greater(a.max.x, b.max.x), greater(a.max.y, b.max.y), greater(a.max.z, b.max.z)}};
}

world_box box_of_points(const world_vec *points, size_t count) {
    world_box box = WORLD_EMPTY_BOX;
    for (size_t i = 0; i < count; i++) box = box_union(box, (world_box){points[i], points[i]});
    return box;
}

world_transform transform_of(const dat_frame *frame, double scale) {
    double w = frame->w, x = frame->x, y = frame->y, z = frame->z;
    double norm = w * w + x * x + y * y + z * z;
    double s = norm > 0 ? 2 / norm : 0;
    world_transform t = {.origin = vec_of(frame->origin),
                         .axes = {{1 - s * (y * y + z * z), s * (x * y + w * z), s * (x * z - w * y)},
                                  {s * (x * y - w * z), 1 - s * (x * x + z * z), s * (y * z + w * x)},
                                  {s * (x * z + w * y), s * (y * z - w * x), 1 - s * (x * x + y * y)}}};
    for (int i = 0; i < 3; i++) t.axes[i] = vec_scale(t.axes[i], scale);
    return t;
}

world_vec transform_direction(const world_transform *t, world_vec local) {
    world_vec flat = vec_add(vec_scale(t->axes[0], local.x), vec_scale(t->axes[1], local.y));
    return vec_add(flat, vec_scale(t->axes[2], local.z));
}

world_vec transform_point(const world_transform *t, world_vec local) {
    return vec_add(t->origin, transform_direction(t, local));
}

world_box transform_box(const world_transform *t, world_box local) {
    if (local.min.x > local.max.x) return local;
    world_vec corners[8];
    for (int i = 0; i < 8; i++) {
        world_vec corner = {i & 1 ? local.max.x : local.min.x, i & 2 ? local.max.y : local.min.y,
                            i & 4 ? local.max.z : local.min.z};
        corners[i] = transform_point(t, corner);
    }
    return box_of_points(corners, COUNT_OF(corners));
}

dat_frame world_frame_facing(world_vec origin, double heading) {
    double half = heading * M_PI / 360;
    return (dat_frame){.origin = {(float)origin.x, (float)origin.y, (float)origin.z},
                       .w = (float)cos(half),
                       .z = (float)-sin(half)};
}
