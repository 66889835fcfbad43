#include "uiproc/view/doorways.h"

#include "common/world/position.h"
#include "uiproc/scene/shapes.h"

static void add_doorway(view_doorways *d, triangle_list *triangles, const dat_polygon *polygon,
                        const dat_frame *frame, bool faces_inwards) {
    world_transform placed = transform_of(frame, 1);
    world_vec corners[UINT8_MAX], normal = {0};
    size_t count = polygon->corners.count;
    if (count < 3 || count > COUNT_OF(corners) || !shapes_is_valid_point(frame->origin)) return;
    for (size_t i = 0; i < count; i++) {
        dat_vec3 corner = polygon->corners.items[faces_inwards ? count - 1 - i : i].vertex->origin;
        if (!shapes_is_valid_point(corner)) return;
        corners[i] = transform_point(&placed, vec_of(corner));
    }
    for (size_t i = 2; i < count; i++) {
        const world_vec fan[] = {corners[0], corners[i - 1], corners[i]};
        normal = vec_add(normal, vec_cross(vec_sub(fan[1], fan[0]), vec_sub(fan[2], fan[0])));
        for (size_t j = 0; j < COUNT_OF(fan); j++)
            vector_push(triangles, (scene_vertex){{(float)fan[j].x, (float)fan[j].y, (float)fan[j].z}});
    }
    world_box box = box_of_points(corners, count);
    vector_push(&d->list, (view_doorway){.center = vec_scale(vec_add(box.min, box.max), 0.5),
                                         .outwards = normal,
                                         .radius = vec_length(vec_sub(box.max, box.min)) / 2});
}

view_doorways doorways_read(dat_set *set, uint32_t block, const dat_building *building) {
    view_doorways d = {0};
    triangle_list triangles = {0};
    arena memory = {0};
    EACH (const dat_entrance, entrance, building->entrances) {
        arena_reset(&memory);
        const dat_env_cell *cell =
            dat_read_env_cell(set, world_block_of(block) | entrance->other_cell, &memory, NULL);
        if (!cell || entrance->other_portal >= cell->portals.count) continue;
        const dat_cell_portal *portal = &cell->portals.items[entrance->other_portal];
        const dat_environment *environment = dat_read_environment(set, cell->environment, &memory, NULL);
        const dat_shape *room = environment ? dat_environment_shape(environment, cell->shape) : NULL;
        const dat_polygon *polygon = room ? dat_shape_polygon(room, portal->polygon) : NULL;
        if (polygon)
            add_doorway(&d, &triangles, polygon, &cell->frame, portal->flags & DAT_PORTAL_FROM_FRONT);
    }
    d.mesh = triangles_mesh(&triangles);
    vector_free(&triangles);
    arena_free(&memory);
    return d;
}

void doorways_free(view_doorways *d) {
    vector_free(&d->list);
    free(d->mesh);
}
