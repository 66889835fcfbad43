#include <malloc.h>

#include "common/dat/set.h"
#include "uiproc/view/state.h"

enum { WORLD_CACHE_BYTES = 2 << 20 };

static const seconds NEXT_FRAME = 0.001;

// Left to itself, glibc soon takes pictures from its heaps, where those that are freed leave holes.
static void map_large_allocations(void) {
    mallopt(M_MMAP_THRESHOLD, 1 << 20);
    mallopt(M_TRIM_THRESHOLD, 16 << 20); // lavapipe takes and frees several megabytes in each frame
}

world_view *view_open(const char *dat_dir, failure *why) {
    world *w = world_open(dat_dir, why);
    view_loader *loader = w ? loader_start(dat_dir, why) : NULL;
    if (!loader) {
        world_close(w);
        return NULL;
    }
    map_large_allocations();
    world_set_cache_limit(w, WORLD_CACHE_BYTES);
    world_view *v = memory_allocate(1, sizeof *v);
    v->assets = (view_assets){.world = w, .models.shapes.simplifies = true};
    v->loader = loader;
    return v;
}

void view_close(world_view *v) {
    if (!v) return;
    loader_stop(v->loader);
    composer_free(&v->composer);
    figure_shadow_free(&v->shadow);
    free(v->day_sky);
    free(v->dungeon_sky);
    vector_free(&v->figures);
    vector_free(&v->lamps);
    vector_free(&v->portals);
    portal_swirl_free(&v->swirl);
    assets_free(&v->assets);
    free(v);
    malloc_trim(0);
}

world *view_world(world_view *v) { return v->assets.world; }

view_model *view_model_new(world_view *v, const figure_desc *desc) {
    view_model *m = memory_allocate(1, sizeof *m);
    failure why;
    if (!model_build(&v->assets.models, world_dats(v->assets.world), desc, &m->memory, &m->bounded.parts,
                     &why))
        assets_report(&v->assets, desc->setup, &why);
    if (!m->bounded.parts.count) {
        view_model_free(v, m);
        return NULL;
    }
    assets_measure(&m->bounded);
    return m;
}

void view_model_free(world_view *v, view_model *m) {
    if (!m) return;
    model_release(&m->bounded.parts);
    arena_free(&m->memory);
    free(m);
    v->has_unused_art = true;
}

world_box view_model_bounds(const view_model *m) { return m->bounded.bounds; }

void view_begin(world_view *v, rect area, seconds now) {
    if (v->has_unused_art) model_cache_sweep(&v->assets.models);
    v->has_unused_art = false;
    v->area = area;
    v->now = now;
    v->figures.count = 0;
    v->portals.count = 0;
}

camera_orbit *view_orbit_of(world_view *v) { return &v->orbit; }

void view_follow(world_view *v, world_position feet, double heading) {
    if (feet.cell != v->follower.pivot.cell) dat_set_release_pages(world_dats(v->assets.world));
    view_follower_update(&v->follower, v->assets.world, &v->orbit, feet, heading, v->now);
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

seconds view_next_change(const world_view *v) { return v->follower.moving ? v->now + NEXT_FRAME : NEVER; }

void view_add_figure(world_view *v, const view_figure *figure) {
    if (figure->model) vector_push(&v->figures, *figure);
}

void view_add_portal(world_view *v, const view_portal *portal) { vector_push(&v->portals, *portal); }

bool view_is_slow(const world_view *v) { return v->slow; }
