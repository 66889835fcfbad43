// What the preview loads for one appearance.
#include "uiproc/scene/preview_assets.h"

#include "common/rules/looks.h"

// The idle animation is sampled this often, for this long, to find the figure's bounds.
enum { SAMPLE_EVERY_TICKS = 7, SAMPLED_TICKS = 120 };

typedef VECTOR(vec3) point_vector;

static void add_corners(point_vector *points, const model *figure, const dat_pose *pose) {
    EACH (const model_part, part, *figure) {
        mat4 frame;
        model_part_transform(part, pose, 0, frame);
        for (size_t i = 0; i < part->shape->pieces.count; i++)
            if (part->materials[i].texture)
                model_piece_corners(part, &part->shape->pieces.items[i], frame, vector_extend(points, 8));
    }
}

static void place_cameras(preview_assets *assets, dat_set *set, uint32_t heritage) {
    point_vector points = {0};
    add_corners(&points, &assets->figure, assets->rest);
    for (uint32_t tick = 0; tick < SAMPLED_TICKS && assets->idle.anims.count; tick += SAMPLE_EVERY_TICKS)
        add_corners(&points, &assets->figure, figure_pose_at(set, &assets->idle, tick));
    assets->far = camera_around(camera_zoomed_out(heritage), (const vec3 *)points.items, points.count);
    assets->near = camera_zoomed_in(heritage);
    vector_free(&points);
}

static bool build_models(preview_assets *assets, dat_set *set, const figure_shot *shot, failure *why) {
    const appearance *looks = &shot->looks;
    figure_desc desc = shot->seen ? looks_to_figure(shot->seen, &assets->memory) : (figure_desc){0};
    bool complete = shot->seen || figure_describe(set, looks, &assets->memory, &desc, why);
    if (!desc.setup) return false;
    complete &=
        model_build(&assets->cache, set, &desc, &assets->memory, &assets->figure, complete ? why : NULL);
    if (complete && !assets->figure.count)
        complete = failed(why, "setup 0x%08X has nothing to draw", desc.setup);

    const dat_heritage *heritage = dat_heritage_find(dat_get_chargen(set, NULL), looks->heritage);
    dat_id backdrop = heritage ? heritage->environment_setup : 0;
    if (backdrop)
        complete &= model_build(&assets->cache, set, &(figure_desc){backdrop}, &assets->memory,
                                &assets->backdrop, complete ? why : NULL);
    return complete;
}

static void release_models(preview_assets *assets) {
    model_release(&assets->figure);
    model_release(&assets->backdrop);
}

bool preview_assets_load(preview_assets *assets, dat_set *set, const figure_shot *shot, failure *why) {
    const appearance *looks = &shot->looks;
    release_models(assets);
    arena_reset(&assets->memory);
    *assets = (preview_assets){.cache = assets->cache, .memory = assets->memory};
    bool complete = false;
    if (set) complete = build_models(assets, set, shot, why);
    if (assets->figure.count) {
        assets->quality = complete ? PREVIEW_COMPLETE : PREVIEW_PARTIAL;
        assets->idle = figure_idle(set, looks, &assets->memory);
        assets->rest = figure_rest_pose(set, looks);
        if (!assets->rest) assets->rest = figure_pose_at(set, &assets->idle, 0);
    } else {
        assets->quality = PREVIEW_PLACEHOLDER;
        assets->figure = model_placeholder(&assets->cache, &assets->memory);
    }
    place_cameras(assets, set, assets->quality == PREVIEW_PLACEHOLDER ? 0 : looks->heritage);
    model_cache_sweep(&assets->cache);
    return complete;
}

void preview_assets_free(preview_assets *assets) {
    release_models(assets);
    model_cache_sweep(&assets->cache);
    arena_free(&assets->memory);
}
