#include "common/world/solid_list.h"

void solid_list_add(void *list, const world_solid *solid) {
    solid_list *to = list;
    vector_push(&to->solids, *solid);
    if (!solid->corner_count) return;
    memcpy(vector_extend(&to->corners, solid->corner_count), solid->corners,
           solid->corner_count * sizeof(world_vec));
}

void solid_list_finish(solid_list *list) {
    size_t first = 0;
    EACH (world_solid, solid, list->solids) {
        solid->corners = solid->corner_count ? &list->corners.items[first] : NULL;
        first += solid->corner_count;
    }
}

void solid_list_clear(solid_list *list) {
    list->solids.count = 0;
    list->corners.count = 0;
}

void solid_list_free(solid_list *list) {
    vector_free(&list->solids);
    vector_free(&list->corners);
}

static void visit_part(const world_solid *like, const world_vec *corners, size_t count,
                       world_solid_visitor *visit, void *context) {
    world_vec area = {0}, sum = {0};
    for (size_t i = 0; i < count; i++) sum = vec_add(sum, corners[i]);
    for (size_t i = 2; i < count; i++)
        area = vec_add(area, vec_cross(vec_sub(corners[i - 1], corners[0]), vec_sub(corners[i], corners[0])));
    double size = vec_length(area);
    if (!(size > 1e-9 && isfinite(size))) return;
    visit(context, &(world_solid){.kind = WORLD_POLYGON,
                                  .source = like->source,
                                  .id = like->id,
                                  .bounds = box_of_points(corners, count),
                                  .corners = corners,
                                  .corner_count = count,
                                  .normal = vec_scale(area, 1 / size),
                                  .center = vec_scale(sum, 1.0 / (double)count)});
}

void solid_visit_polygon(const world_solid *like, const world_vec *corners, size_t count,
                         world_solid_visitor *visit, void *context) {
    for (size_t next = 1; next + 1 < count; next += WORLD_MAX_CORNERS - 2) {
        size_t taken = count - next < WORLD_MAX_CORNERS ? count - next : WORLD_MAX_CORNERS - 1;
        world_vec part[WORLD_MAX_CORNERS];
        part[0] = corners[0];
        memcpy(&part[1], &corners[next], taken * sizeof *part);
        visit_part(like, part, taken + 1, visit, context);
    }
}

world_solid solid_cylinder(world_vec base, double radius, double height) {
    world_box bounds = {vec_add(base, (world_vec){-radius, -radius, 0}),
                        vec_add(base, (world_vec){radius, radius, height})};
    return (world_solid){
        .kind = WORLD_CYLINDER, .bounds = bounds, .center = base, .radius = radius, .height = height};
}

world_solid solid_sphere(world_vec center, double radius) {
    world_box bounds = box_grown((world_box){center, center}, radius);
    return (world_solid){.kind = WORLD_SPHERE, .bounds = bounds, .center = center, .radius = radius};
}

world_solid solid_transformed(const world_solid *solid, const world_transform *t, double scale,
                              world_vec corners[WORLD_MAX_CORNERS]) {
    world_vec center = transform_point(t, solid->center);
    if (solid->kind == WORLD_CYLINDER)
        return solid_cylinder(center, solid->radius * scale, solid->height * scale);
    if (solid->kind == WORLD_SPHERE) return solid_sphere(center, solid->radius * scale);
    for (size_t i = 0; i < solid->corner_count; i++) corners[i] = transform_point(t, solid->corners[i]);
    return (world_solid){.kind = WORLD_POLYGON,
                         .bounds = box_of_points(corners, solid->corner_count),
                         .corners = corners,
                         .corner_count = solid->corner_count,
                         .normal = vec_scale(transform_direction(t, solid->normal), 1 / scale),
                         .center = center};
}
