// Composing the preview's scenes.
#include "uiproc/scene/preview.h"

#include "common/base/log.h"
#include "common/dat/set.h"
#include "uiproc/scene/cast.h"
#include "uiproc/scene/changes.h"

static const vec3 LIGHT_TRAVELS = {0.3f, 1.9f, 0.65f}; // retail 0x004EE9D0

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
    bool new_looks; // since the last scene

    mat4 to_clip;
    rect all;
    draw_image *sky;
    color sky_top, sky_bottom;

    change_tracker changes;
    buffer batches; // of scene_batch
    buffer blended; // of sorted_batch
    scene scene;
};

preview *preview_open(const char *dat_dir) {
    preview *p = memory_allocate(1, sizeof *p);
    p->set = dat_set_open(dat_dir, &p->trouble);
    return p;
}

void preview_close(preview *p) {
    if (!p) return;
    cast_free(&p->cast);
    dat_set_close(p->set);
    changes_free(&p->changes);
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

void preview_dress(preview *p, const appearance *looks) {
    if (p->dressed && record_equal(appearance_schema(), &p->looks, looks)) return;
    p->dressed = p->new_looks = true;
    p->looks = *looks;
    if (!cast_dress(&p->cast, p->set, looks, &p->trouble) && strcmp(p->trouble.text, p->logged.text) != 0) {
        log_line("the preview lacks art: %s", p->trouble.text);
        p->logged = p->trouble;
    }
}

static scene_shading shading_of(preview *p, const model_part *part, mat4 frame) {
    scene_shading shading = {0};
    mat4 scaled;
    glm_scale_to(frame, (vec3){part->scale[0], part->scale[1], part->scale[2]}, scaled);
    glm_mat4_mul(p->to_clip, scaled, shading.to_clip);
    for (int axis = 0; axis < 3; axis++) {
        shading.to_light[axis] =
            -glm_vec3_dot(frame[axis], (vec3){LIGHT_TRAVELS[0], LIGHT_TRAVELS[1], LIGHT_TRAVELS[2]});
        shading.inverse_scale[axis] = part->scale[axis] != 0 ? 1 / part->scale[axis] : 1;
    }
    glm_vec3_normalize(shading.to_light);
    return shading;
}

// The pixels that a box may cover: all of them if it reaches behind the camera.
static rect pixels_of(preview *p, vec3 corners[8]) {
    rect covered = {0};
    for (int i = 0; i < 8; i++) {
        vec4 clip;
        glm_mat4_mulv(p->to_clip, (vec4){corners[i][0], corners[i][1], corners[i][2], 1}, clip);
        if (clip[3] < CAMERA_NEAR) return p->all;
        point at = {(clip[0] / clip[3] + 1) / 2 * p->all.w, (clip[1] / clip[3] + 1) / 2 * p->all.h};
        covered = rect_union(covered, (rect){at.x - 1, at.y - 1, 2, 2});
    }
    return rect_intersect(rect_outer(covered), p->all);
}

static scene_batch batch_of(const shape_piece *piece, const material *m, scene_shading shading) {
    shading.diffuse = m->diffuse;
    shading.luminosity = m->luminosity;
    shading.opacity = m->opacity;
    shading.alpha_cutoff = m->alpha_cutoff;
    shading.hiding = m->hiding;
    return (scene_batch){.vertices = (const void *)piece->vertices.data,
                         .vertex_count = (uint32_t)(piece->vertices.size / sizeof(scene_vertex)),
                         .texture = m->texture,
                         .wraps = piece->wraps,
                         .pass = m->pass,
                         .shading = shading};
}

static void add_part(preview *p, const model_part *part, mat4 frame) {
    scene_shading shading = shading_of(p, part, frame);
    for (size_t i = 0; i < part->shape->count; i++) {
        if (!part->materials[i].texture) continue;
        vec3 corners[8];
        piece_corners(part, &part->shape->items[i], frame, corners);
        scene_batch batch = batch_of(&part->shape->items[i], &part->materials[i], shading);
        batch.pixels = pixels_of(p, corners);
        changes_note(&p->changes, &batch, (uint64_t)i << 32 | part->shape->id);
        if (batch.pass == SCENE_BLENDED) {
            sorted_batch sorted = {batch, (corners[0][1] + corners[7][1]) / 2, p->blended.size};
            buffer_add(&p->blended, &sorted, sizeof sorted);
        } else {
            buffer_add(&p->batches, &batch, sizeof batch);
        }
    }
}

static void add_model(preview *p, const model *shown, const dat_pose *pose, float heading) {
    EACH (const model_part, part, *shown) {
        mat4 frame;
        part_frame(part, pose, heading, frame);
        add_part(p, part, frame);
    }
}

static void paint_sky(preview *p, color top, color bottom) {
    if (p->sky && top == p->sky_top && bottom == p->sky_bottom) return;
    const uint32_t rgba[] = {__builtin_bswap32(top | 0xFF), __builtin_bswap32(bottom | 0xFF)};
    free(p->sky);
    p->sky = draw_image_new(1, 2, (const uint8_t *)rgba);
    p->sky_top = top;
    p->sky_bottom = bottom;
}

// One triangle behind everything, drawn after the solid things so that it is shaded only where it shows.
static void add_sky(preview *p, const figure_style *style) {
    static const scene_vertex triangle[] = {{{-1, -1, 1}, .uv = {0.5f, 0.25f}},
                                            {{-1, 3, 1}, .uv = {0.5f, 1.25f}},
                                            {{3, -1, 1}, .uv = {0.5f, 0.25f}}};
    paint_sky(p, style->top, style->bottom ? style->bottom : style->top);
    scene_batch batch = {triangle, COUNT_OF(triangle), p->sky,
                         .shading = {GLM_MAT4_IDENTITY_INIT, .luminosity = 1}, .pixels = p->all};
    changes_note(&p->changes, &batch, UINT64_MAX);
    buffer_add(&p->batches, &batch, sizeof batch);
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
    for (size_t i = 0; i < count; i++) buffer_add(&p->batches, &sorted[i].batch, sizeof sorted[i].batch);
}

const scene *preview_scene(preview *p, const figure_shot *shot, const figure_style *style, uint32_t width,
                           uint32_t height) {
    preview_dress(p, &shot->looks);
    p->all = (rect){0, 0, (float)width, (float)height};
    camera_matrix(camera_between(p->cast.far, p->cast.near, glm_clamp_zo(shot->zoom)), p->all.w / p->all.h,
                  p->to_clip);
    const dat_pose *pose = shot->resting ? p->cast.rest : figure_pose_at(p->set, &p->cast.idle, shot->frame);

    p->batches.size = p->blended.size = 0;
    add_model(p, &p->cast.figure, pose, shot->heading);
    if (!style->no_backdrop) add_model(p, &p->cast.backdrop, NULL, 0);
    add_sky(p, style);
    add_blended(p);
    p->scene = (scene){width,
                       height,
                       rect_intersect(changes_finish(&p->changes), p->all),
                       (const void *)p->batches.data,
                       p->batches.size / sizeof(scene_batch),
                       p->new_looks};
    p->new_looks = false;
    return &p->scene;
}
