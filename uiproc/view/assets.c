#include "uiproc/view/assets.h"

#include "common/base/log.h"

enum { MOST_REPORTS = 1000 };

void assets_report(view_assets *assets, uint32_t id, const failure *why) {
    if (assets->reported.count == MOST_REPORTS) return;
    EACH (const uint32_t, known, assets->reported) {
        if (*known == id) return;
    }
    vector_push(&assets->reported, id);
    log_line("the view lacks art for 0x%08X: %s", id, why->text);
}

void assets_free(view_assets *assets) {
    model_cache_sweep(&assets->models);
    vector_free(&assets->reported);
    world_close(assets->world);
}

void assets_measure(bounded_model *m) {
    if (!m->parts.count) return;
    vec3 box[2];
    model_bounds(&m->parts, box);
    m->bounds = (world_box){{box[0][0], box[0][1], box[0][2]}, {box[1][0], box[1][1], box[1][2]}};
    glm_aabb_center(box, m->center);
    m->radius = glm_aabb_radius(box);
}

view_prop assets_place(const bounded_model *m, dat_frame frame, float scale) {
    view_prop prop = {.model = m, .transform = GLM_MAT4_IDENTITY_INIT, .scale = scale};
    model_apply_frame(frame, prop.transform);
    glm_scale_uni(prop.transform, scale);
    glm_mat4_mulv3(prop.transform, (float *)m->center, 1, prop.center);
    return prop;
}

void assets_part_transform(const model_part *part, const dat_pose *pose, const mat4 outer, mat4 out) {
    mat4 frame;
    model_part_transform(part, pose, 0, frame);
    glm_scale(frame, (float *)part->scale);
    glm_mat4_mul((vec4 *)outer, frame, out);
}
