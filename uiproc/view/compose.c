// Makes the scene of a view's frame.
#include "uiproc/view/sky.h"
#include "uiproc/view/state.h"
#include "uiproc/view/visibility.h"

static const view_quality FULL = {.range = 800,
                                  .interior_range = 60,
                                  .coarseness = 1.5f,
                                  .least_radius = 1,
                                  .sharpness = 16384,
                                  .largest_tile = 1024};
static const view_quality REDUCED = {.range = 360,
                                     .interior_range = 30,
                                     .coarseness = 5,
                                     .least_radius = 4,
                                     .sharpness = 6144,
                                     .largest_tile = 512};

// The most pixels that a software device draws, while the camera moves and once it has stopped.
static const float MOVING_PIXELS = 420000, STILL_PIXELS = 1000000;
static const seconds SETTLING_TIME = 0.2, LOADING_POLL = 0.03;

enum { REDUCED_SPARE_BYTES = 1 << 20, FULL_SPARE_BYTES = 64 << 20 };

static const double NEAR_GROUND = 0.3; // metres, within which a figure stands on the terrain
static const double SHADOW_RANGE = 60;

static void add_shadow(world_view *v, const view_builder *builder, const view_figure *figure, float scale) {
    world_vec at = vec_of(figure->frame.origin), normal = {0, 0, 1};
    world_vec from_eye = vec_add(builder_origin(builder, figure->cell), at);
    if (vec_length(from_eye) > SHADOW_RANGE) return;
    world_ground ground;
    bool has_ground = !world_is_indoors(figure->cell) &&
                      world_ground_at(v->assets.world, figure->cell, at.x, at.y, &ground, NULL);
    if (has_ground && fabs(ground.z - at.z) < NEAR_GROUND) {
        normal = ground.normal;
        from_eye.z += ground.z - at.z;
    }
    world_vec size = vec_sub(figure->model->bounded.bounds.max, figure->model->bounded.bounds.min);
    figure_shadow_add(&v->shadow, builder, from_eye, normal, (float)(0.55 * hypot(size.x, size.y)) * scale);
}

static void add_figure(world_view *v, const view_builder *builder, const view_figure *figure) {
    float scale = figure->scale > 0 ? figure->scale : 1;
    view_prop prop = assets_place(&figure->model->bounded, figure->frame, scale);
    builder_options options = {.origin = builder_origin(builder, figure->cell),
                               .indoors =
                                   world_is_indoors(figure->is_door ? v->camera.eye.cell : figure->cell),
                               .pose = figure->pose,
                               .glow = figure->glow};
    if (builder_add(builder, &prop, &options) && figure->has_shadow) add_shadow(v, builder, figure, scale);
}

static void add_sky(world_view *v, const view_builder *builder, const scene_setting *setting,
                    bool in_dungeon) {
    scene_mesh **dome = in_dungeon ? &v->dungeon_sky : &v->day_sky;
    if (!*dome) *dome = sky_dome(setting, !in_dungeon);
    scene_piece piece = composer_piece(*dome, &(material){.pass = SCENE_SKY}, false);
    composer_place_at(&piece, GLM_VEC3_ZERO);
    piece.batch.pixels = builder->all;
    composer_add(builder->composer, &piece);
}

static bool is_same_shot(const view_camera *a, const view_camera *b) {
    return vec_length(world_offset(a->eye, b->eye)) == 0 && vec_length(vec_sub(a->forward, b->forward)) == 0;
}

static rect size_for(world_view *v, const scene_request *request, seconds now) {
    rect all = {0, 0, (float)request->width, (float)request->height};
    if (!request->reduced) return all;
    if (!is_same_shot(&v->camera, &v->camera_shown)) v->moving_until = now + SETTLING_TIME;
    v->camera_shown = v->camera;
    float scale = sqrtf((now < v->moving_until ? MOVING_PIXELS : STILL_PIXELS) / (all.w * all.h));
    if (scale > 0.9f) return all; // stretching it would cost more than it saves
    return (rect){0, 0, ceilf(all.w * scale), ceilf(all.h * scale)};
}

static void add_all(world_view *v, const view_builder *builder, const scene_request *request) {
    view_visibility visible = {.builder = builder, .loader = v->loader, .prefetches = !request->waits};
    if (v->camera.eye.cell) visibility_run(&visible, v->follower.pivot.cell);
    EACH (const view_figure, figure, v->figures) {
        if (visibility_shows(&visible, figure->cell) || (figure->is_door && visible.outdoors))
            add_figure(v, builder, figure);
    }
    EACH (const view_portal, portal, v->portals) {
        if (visibility_shows(&visible, portal->at.cell)) portal_swirl_add(&v->swirl, builder, portal);
    }
    visibility_free(&visible);
}

static const scene *compose(void *self, const scene_request *request) {
    world_view *v = self;
    seconds now = clock_now();
    v->slow = request->reduced;
    const view_quality *quality = request->reduced ? &REDUCED : &FULL;
    bool in_dungeon = world_in_dungeon(v->assets.world, v->camera.eye.cell);
    scene_setting setting =
        in_dungeon ? sky_dungeon_light() : sky_daylight(world_region(v->assets.world), quality->range);
    glm_mat4_copy(v->camera.to_clip, setting.to_clip);
    view_builder builder = {.composer = &v->composer,
                            .camera = &v->camera,
                            .quality = quality,
                            .lamps = &v->lamps,
                            .all = size_for(v, request, now),
                            .focal_length = view_camera_focal_length((float)request->height),
                            .range = sky_fog_end(&setting)};
    add_all(v, &builder, request);
    bool loading = loader_end_frame(v->loader);
    while (loading && request->waits) {
        loader_wait(v->loader);
        composer_restart(&v->composer);
        add_all(v, &builder, request);
        loading = loader_end_frame(v->loader);
    }
    add_sky(v, &builder, &setting, in_dungeon);

    scene *made = composer_finish(&v->composer, &setting, (uint32_t)builder.all.w, (uint32_t)builder.all.h);
    made->single_sampled = request->reduced;
    made->spare_bytes = request->reduced ? REDUCED_SPARE_BYTES : FULL_SPARE_BYTES;
    if (now < v->moving_until) made->better_at = v->moving_until;
    if (loading) made->better_at = now + LOADING_POLL;
    return made;
}

void view_draw(world_view *v, draw_list *list, rect area, float corner_radius) {
    v->area = area;
    v->camera =
        view_camera_at(v->camera.eye, v->camera.eye.cell ? v->camera.forward : (world_vec){0, 1, 0}, area);
    draw_scene(list, area, (scene_source){.compose = compose, .user = v}, corner_radius);
}
