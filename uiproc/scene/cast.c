// All that the preview shows for one set of looks.
#include "uiproc/scene/cast.h"

// The idle loop is looked at this often, for this long, to learn how far the figure reaches.
enum { SURVEY_EVERY_TICKS = 7, SURVEY_TICKS = 120 };

static void add_corners(buffer *points, const model *figure, const dat_pose *pose) {
    EACH (const model_part, part, *figure) {
        mat4 frame;
        part_frame(part, pose, 0, frame);
        for (size_t i = 0; i < part->shape->count; i++)
            if (part->materials[i].texture)
                piece_corners(part, &part->shape->items[i], frame,
                              (void *)buffer_extend(points, 8 * sizeof(vec3)));
    }
}

static void place_cameras(cast *c, dat_set *set, uint32_t heritage) {
    buffer points = {0};
    add_corners(&points, &c->figure, c->rest);
    for (uint32_t tick = 0; tick < SURVEY_TICKS && c->idle.anims.count; tick += SURVEY_EVERY_TICKS)
        add_corners(&points, &c->figure, figure_pose_at(set, &c->idle, tick));
    c->far =
        camera_around(camera_zoomed_out(heritage), (const void *)points.data, points.size / sizeof(vec3));
    c->near = camera_zoomed_in(heritage);
    buffer_free(&points);
}

static bool build_models(cast *c, dat_set *set, const appearance *looks, failure *why) {
    figure_desc desc;
    bool whole = figure_describe(set, looks, &c->memory, &desc, why);
    if (!desc.setup) return false;
    whole &= model_build(&c->art, set, &desc, &c->memory, &c->figure, whole ? why : NULL);
    if (whole && !c->figure.count) whole = failed(why, "setup 0x%08X has nothing to draw", desc.setup);

    dat_id backdrop = dat_heritage_find(dat_get_chargen(set, NULL), looks->heritage)->environment_setup;
    if (backdrop)
        whole &=
            model_build(&c->art, set, &(figure_desc){backdrop}, &c->memory, &c->backdrop, whole ? why : NULL);
    return whole;
}

bool cast_dress(cast *c, dat_set *set, const appearance *looks, failure *why) {
    arena_reset(&c->memory);
    *c = (cast){.art = c->art, .memory = c->memory};
    bool whole = set && build_models(c, set, looks, why);
    if (c->figure.count) {
        c->quality = whole ? CAST_WHOLE : CAST_LACKING;
        c->idle = figure_idle(set, looks, &c->memory);
        c->rest = figure_rest_pose(set, looks);
        if (!c->rest) c->rest = figure_pose_at(set, &c->idle, 0);
    } else {
        c->quality = CAST_PLACEHOLDER;
        c->figure = model_placeholder(&c->art, &c->memory);
    }
    place_cameras(c, set, c->quality == CAST_PLACEHOLDER ? 0 : looks->heritage);
    art_sweep(&c->art);
    return whole;
}

void cast_free(cast *c) {
    art_sweep(&c->art); // nothing has been asked for since the last one
    arena_free(&c->memory);
}
