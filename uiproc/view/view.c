#include "uiproc/view/view.h"

#include "uiproc/scene/model.h"

struct view_model {
    model parts;
    arena memory;
    world_box bounds;
};

struct world_view {
    world *world;
    model_cache models;
    rect area;
    seconds now;
    view_orbit orbit;
    view_follower follower;
    view_camera camera;
    VECTOR(view_figure) figures;
};

world_view *view_open(const char *dat_dir, failure *why) {
    world *w = world_open(dat_dir, why);
    if (!w) return NULL;
    world_view *v = memory_allocate(1, sizeof *v);
    v->world = w;
    return v;
}

void view_close(world_view *v) {
    if (!v) return;
    model_cache_sweep(&v->models);
    model_cache_sweep(&v->models);
    vector_free(&v->figures);
    world_close(v->world);
    free(v);
}

world *view_world(world_view *v) { return v->world; }

view_model *view_model_new(world_view *v, const figure_desc *desc) {
    view_model *m = memory_allocate(1, sizeof *m);
    model_build(&v->models, world_dats(v->world), desc, &m->memory, &m->parts, NULL);
    m->bounds = WORLD_EMPTY_BOX;
    EACH (const model_part, part, m->parts) {
        mat4 frame;
        model_part_transform(part, NULL, 0, frame);
        EACH (const shape_piece, piece, part->shape->pieces) {
            vec3 corners[8];
            model_piece_corners(part, piece, frame, corners);
            for (int i = 0; i < 8; i++) {
                world_vec corner = {corners[i][0], corners[i][1], corners[i][2]};
                m->bounds = box_union(m->bounds, (world_box){corner, corner});
            }
        }
    }
    if (m->parts.count) return m;
    view_model_free(v, m);
    return NULL;
}

void view_model_free(world_view *v, view_model *m) {
    (void)v;
    if (!m) return;
    arena_free(&m->memory);
    free(m);
}

world_box view_model_bounds(const view_model *m) { return m->bounds; }

void view_begin(world_view *v, rect area, seconds now) {
    v->area = area;
    v->now = now;
    v->figures.count = 0;
}

view_orbit *view_orbit_of(world_view *v) { return &v->orbit; }

void view_follow(world_view *v, world_position feet, double heading) {
    view_follower_update(&v->follower, v->world, &v->orbit, feet, heading, v->now);
    v->camera = view_camera_at(v->follower.eye, v->follower.forward, v->area);
}

bool view_look(world_view *v, world_position eye, world_position target) {
    world_vec forward = world_offset(eye, target);
    if (!(vec_length(forward) > 0)) return false;
    v->follower = (view_follower){0};
    v->camera = view_camera_at(eye, forward, v->area);
    return true;
}

const view_camera *view_camera_of(const world_view *v) { return &v->camera; }

seconds view_next_change(const world_view *v) { return v->follower.moving ? v->now : NEVER; }

void view_add_figure(world_view *v, const view_figure *figure) {
    if (figure->model) vector_push(&v->figures, *figure);
}
