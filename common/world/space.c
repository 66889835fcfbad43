#include "common/world/space.h"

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
    world_vec center = transform_point(t, vec_scale(vec_add(local.min, local.max), 0.5));
    world_vec half = vec_scale(vec_sub(local.max, local.min), 0.5);
    const world_vec *a = t->axes;
    world_vec reach = {fabs(a[0].x) * half.x + fabs(a[1].x) * half.y + fabs(a[2].x) * half.z,
                       fabs(a[0].y) * half.x + fabs(a[1].y) * half.y + fabs(a[2].y) * half.z,
                       fabs(a[0].z) * half.x + fabs(a[1].z) * half.y + fabs(a[2].z) * half.z};
    return (world_box){vec_sub(center, reach), vec_add(center, reach)};
}

world_transform transform_inverse(const world_transform *t) {
    const world_vec *a = t->axes;
    double shrink = 1 / vec_dot(a[0], a[0]);
    world_transform back = {.axes = {vec_scale((world_vec){a[0].x, a[1].x, a[2].x}, shrink),
                                     vec_scale((world_vec){a[0].y, a[1].y, a[2].y}, shrink),
                                     vec_scale((world_vec){a[0].z, a[1].z, a[2].z}, shrink)}};
    back.origin = transform_direction(&back, vec_scale(t->origin, -1));
    return back;
}

dat_frame world_frame_facing(world_vec origin, double heading) {
    double half = heading * M_PI / 360;
    return (dat_frame){.origin = {(float)origin.x, (float)origin.y, (float)origin.z},
                       .w = (float)cos(half),
                       .z = (float)-sin(half)};
}
