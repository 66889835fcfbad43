// Composing the preview's scenes, and working out how little of each has changed.
#include "uiproc/preview/preview.h"

#include "common/base/log.h"
#include "common/dat/set.h"
#include "uiproc/preview/cast.h"

static const vec3 LIGHT_TRAVELS = {0.3f, 1.9f, 0.65f}; // retail 0x004EE9D0

// All that decides the pixels around the figure. It has no padding.
typedef struct {
    mat4 to_clip;
    uint32_t width, height;
    dat_id backdrop;
    color sky_top, sky_bottom;
} setting;

typedef struct {
    scene_batch batch;
    float depth;
    size_t order;
} sorted_batch;

struct preview {
    dat_set *set;
    failure trouble, logged;
    cast cast;
    appearance looks;
    bool dressed;

    setting setting;
    draw_image *sky;
    const dat_pose *pose;
    float heading;
    rect figure_pixels;

    buffer batches; // of scene_batch
    buffer blended; // of sorted_batch
    scene scene;
};

preview *preview_open(const char *dat_dir) {
    preview *p = allocate(1, sizeof *p);
    p->set = dat_set_open(dat_dir, &p->trouble);
    return p;
}

void preview_close(preview *p) {
    if (!p) return;
    cast_free(&p->cast);
    dat_set_close(p->set);
    buffer_free(&p->batches);
    buffer_free(&p->blended);
    free(p->sky);
    free(p);
}

const char *preview_label(const preview *p) {
    static const char *const labels[] = {
        [CAST_LACKING] = "Some of this character's art is missing from the game data.",
        [CAST_PLACEHOLDER] = "No preview: the game data has no art for this character."};
    return labels[p->cast.quality];
}

// True if the looks are new.
static bool dress(preview *p, const appearance *looks) {
    if (p->dressed && record_equal(appearance_schema(), &p->looks, looks)) return false;
    p->dressed = true;
    p->looks = *looks;
    if (!cast_dress(&p->cast, p->set, looks, &p->trouble) && strcmp(p->trouble.text, p->logged.text) != 0) {
        log_line("the preview lacks art: %s", p->trouble.text);
        p->logged = p->trouble;
    }
    return true;
}

// True if the setting is new.
static bool set_scene(preview *p, const figure_shot *shot, const figure_style *style, uint32_t width,
                      uint32_t height) {
    setting next = {.width = width,
                    .height = height,
                    .backdrop = style->no_backdrop ? 0 : p->cast.backdrop_id,
                    .sky_top = style->top,
                    .sky_bottom = style->bottom ? style->bottom : style->top};
    camera_matrix(camera_between(p->cast.far, p->cast.near, glm_clamp_zo(shot->zoom)),
                  (float)width / (float)height, next.to_clip);
    if (!p->sky || next.sky_top != p->setting.sky_top || next.sky_bottom != p->setting.sky_bottom) {
        const uint32_t rgba[] = {__builtin_bswap32(next.sky_top | 0xFF),
                                 __builtin_bswap32(next.sky_bottom | 0xFF)};
        free(p->sky);
        p->sky = draw_image_new(1, 2, (const uint8_t *)rgba);
    }
    bool changed = memcmp((const uint8_t *)&next, (const uint8_t *)&p->setting, sizeof next) != 0;
    p->setting = next;
    return changed;
}

static scene_shading shading_of(preview *p, const model_part *part, mat4 frame) {
    scene_shading shading = {0};
    mat4 scaled;
    glm_scale_to(frame, (vec3){part->scale[0], part->scale[1], part->scale[2]}, scaled);
    glm_mat4_mul(p->setting.to_clip, scaled, shading.to_clip);
    for (int axis = 0; axis < 3; axis++) {
        shading.to_light[axis] =
            -glm_vec3_dot(frame[axis], (vec3){LIGHT_TRAVELS[0], LIGHT_TRAVELS[1], LIGHT_TRAVELS[2]});
        shading.inverse_scale[axis] = part->scale[axis] != 0 ? 1 / part->scale[axis] : 1;
    }
    glm_vec3_normalize(shading.to_light);
    return shading;
}

static void add_pieces(preview *p, const model_part *part, scene_shading shading, float depth) {
    for (size_t i = 0; i < part->shape->count; i++) {
        const shape_piece *piece = &part->shape->items[i];
        const material *m = &part->materials[i];
        if (!m->texture) continue;
        shading.diffuse = m->diffuse;
        shading.luminosity = m->luminosity;
        shading.opacity = m->opacity;
        shading.alpha_cutoff = m->alpha_cutoff;
        shading.hiding = m->hiding;
        scene_batch batch = {(const void *)piece->vertices.data,
                             (uint32_t)(piece->vertices.size / sizeof(scene_vertex)),
                             m->texture,
                             piece->wraps,
                             m->pass,
                             shading};
        if (m->pass == SCENE_BLENDED) {
            write_bytes(&p->blended, &(sorted_batch){batch, depth, p->blended.size}, sizeof(sorted_batch));
        } else {
            write_bytes(&p->batches, &batch, sizeof batch);
        }
    }
}

// The pixels that a box may cover: all of them if it reaches behind the camera.
static rect pixels_of(setting *s, vec3 corners[8]) {
    rect all = {0, 0, (float)s->width, (float)s->height}, covered = {0};
    for (int i = 0; i < 8; i++) {
        vec4 clip;
        glm_mat4_mulv(s->to_clip, (vec4){corners[i][0], corners[i][1], corners[i][2], 1}, clip);
        if (clip[3] < CAMERA_NEAR) return all;
        point at = {(clip[0] / clip[3] + 1) / 2 * all.w, (clip[1] / clip[3] + 1) / 2 * all.h};
        covered = rect_union(covered, (rect){at.x - 1, at.y - 1, 2, 2});
    }
    return rect_intersect(rect_outer(covered), all);
}

// Returns the pixels that the model may cover.
static rect add_model(preview *p, const model *shown, const dat_pose *pose, float heading) {
    rect covered = {0};
    EACH (const model_part, part, *shown) {
        mat4 frame;
        vec3 corners[8];
        part_frame(part, pose, heading, frame);
        part_corners(part, frame, corners);
        add_pieces(p, part, shading_of(p, part, frame), (corners[0][1] + corners[7][1]) / 2);
        covered = rect_union(covered, pixels_of(&p->setting, corners));
    }
    return covered;
}

// One triangle behind everything, drawn after the solid things so that it is shaded only where it shows.
static void add_sky(preview *p) {
    static const scene_vertex triangle[] = {{{-1, -1, 1}, .uv = {0.5f, 0.25f}},
                                            {{-1, 3, 1}, .uv = {0.5f, 1.25f}},
                                            {{3, -1, 1}, .uv = {0.5f, 0.25f}}};
    scene_batch batch = {triangle, COUNT_OF(triangle), p->sky,
                         .shading = {GLM_MAT4_IDENTITY_INIT, .luminosity = 1}};
    write_bytes(&p->batches, &batch, sizeof batch);
}

static int farthest_first(const void *first, const void *second) {
    const sorted_batch *a = first, *b = second;
    if (a->depth != b->depth) return a->depth > b->depth ? -1 : 1;
    return a->order < b->order ? -1 : 1;
}

static void add_blended(preview *p) {
    sorted_batch *sorted = (void *)p->blended.data;
    size_t count = p->blended.size / sizeof *sorted;
    if (count) qsort(sorted, count, sizeof *sorted, farthest_first);
    for (size_t i = 0; i < count; i++) write_bytes(&p->batches, &sorted[i].batch, sizeof sorted[i].batch);
}

const scene *preview_scene(preview *p, const figure_shot *shot, const figure_style *style, uint32_t width,
                           uint32_t height) {
    bool new_looks = dress(p, &shot->looks);
    bool new_setting = set_scene(p, shot, style, width, height);
    const dat_pose *pose = shot->resting ? p->cast.rest : figure_pose_at(p->set, &p->cast.idle, shot->frame);

    p->batches.size = p->blended.size = 0;
    rect covered = add_model(p, &p->cast.figure, pose, shot->heading);
    if (p->setting.backdrop) add_model(p, &p->cast.backdrop, NULL, 0);
    add_sky(p);
    add_blended(p);

    rect changed = {0};
    if (new_looks || pose != p->pose || shot->heading != p->heading)
        changed = rect_union(covered, p->figure_pixels);
    if (new_setting) changed = (rect){0, 0, (float)width, (float)height};
    p->pose = pose;
    p->heading = shot->heading;
    p->figure_pixels = covered;
    p->scene =
        (scene){width, height, changed, (const void *)p->batches.data, p->batches.size / sizeof(scene_batch)};
    return &p->scene;
}
