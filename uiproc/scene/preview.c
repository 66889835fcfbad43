// Composing the preview's scenes.
#include "uiproc/scene/preview.h"

#include "common/base/log.h"
#include "common/dat/set.h"
#include "uiproc/scene/preview_assets.h"
#include "uiproc/scene/scene_damage.h"

// The direction in which the one distant light shines (retail 0x004EE9D0).
static const vec3 LIGHT_DIRECTION = {0.3f, 1.9f, 0.65f};

typedef struct {
    scene_batch batch;
    float depth;
    size_t order;
} sorted_batch;

struct preview {
    dat_set *set;
    failure error, logged;
    preview_assets assets;
    appearance looks;
    bool loaded;
    bool new_assets; // since the last scene

    mat4 to_clip;
    rect all;
    draw_image *sky;
    color sky_top, sky_bottom;

    scene_damage damage;
    VECTOR(scene_batch) batches;
    VECTOR(sorted_batch) blended;
    scene scene;
};

preview *preview_open(const char *dat_dir) {
    preview *p = memory_allocate(1, sizeof *p);
    p->set = dat_set_open(dat_dir, &p->error);
    return p;
}

void preview_close(preview *p) {
    if (!p) return;
    preview_assets_free(&p->assets);
    dat_set_close(p->set);
    scene_damage_free(&p->damage);
    vector_free(&p->batches);
    vector_free(&p->blended);
    free(p->sky);
    free(p);
}

const char *preview_label(const preview *p) {
    static const char *const labels[] = {
        [PREVIEW_PARTIAL] = "Some of this character's art is missing from the game data.",
        [PREVIEW_PLACEHOLDER] = "No preview: the game data has no art for this character."};
    return labels[p->assets.quality];
}

void preview_load(preview *p, const appearance *looks) {
    if (p->loaded && record_equal(appearance_schema(), &p->looks, looks)) return;
    p->loaded = true;
    p->new_assets = true;
    p->looks = *looks;
    bool complete = preview_assets_load(&p->assets, p->set, looks, &p->error);
    if (!complete && strcmp(p->error.text, p->logged.text) != 0) {
        log_line("the preview lacks art: %s", p->error.text);
        p->logged = p->error;
    }
}

static scene_shading shading_of(preview *p, const model_part *part, mat4 frame) {
    scene_shading shading = {0};
    mat4 scaled;
    glm_scale_to(frame, (vec3){part->scale[0], part->scale[1], part->scale[2]}, scaled);
    glm_mat4_mul(p->to_clip, scaled, shading.to_clip);
    for (int axis = 0; axis < 3; axis++) {
        shading.to_light[axis] =
            -glm_vec3_dot(frame[axis], (vec3){LIGHT_DIRECTION[0], LIGHT_DIRECTION[1], LIGHT_DIRECTION[2]});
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
    shading.occlusion = m->occlusion;
    return (scene_batch){.vertices = piece->vertices.items,
                         .vertex_count = (uint32_t)piece->vertices.count,
                         .texture = m->texture,
                         .wraps = piece->wraps,
                         .pass = m->pass,
                         .shading = shading};
}

static void add_part(preview *p, const model_part *part, mat4 frame) {
    scene_shading shading = shading_of(p, part, frame);
    for (size_t i = 0; i < part->shape->pieces.count; i++) {
        if (!part->materials[i].texture) continue;
        vec3 corners[8];
        model_piece_corners(part, &part->shape->pieces.items[i], frame, corners);
        scene_batch batch = batch_of(&part->shape->pieces.items[i], &part->materials[i], shading);
        batch.pixels = pixels_of(p, corners);
        scene_damage_add(&p->damage, &batch, (uint64_t)i << 32 | part->shape->id);
        if (batch.pass == SCENE_BLENDED) {
            sorted_batch sorted = {batch, (corners[0][1] + corners[7][1]) / 2, p->blended.count};
            vector_push(&p->blended, sorted);
        } else {
            vector_push(&p->batches, batch);
        }
    }
}

static void add_model(preview *p, const model *shown, const dat_pose *pose, float heading) {
    EACH (const model_part, part, *shown) {
        mat4 frame;
        model_part_transform(part, pose, heading, frame);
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
    scene_batch batch = {.vertices = triangle,
                         .vertex_count = COUNT_OF(triangle),
                         .texture = p->sky,
                         .shading = {GLM_MAT4_IDENTITY_INIT, .luminosity = 1},
                         .pixels = p->all};
    scene_damage_add(&p->damage, &batch, UINT64_MAX);
    vector_push(&p->batches, batch);
}

static int farthest_first(const void *first, const void *second) {
    const sorted_batch *a = first, *b = second;
    if (a->depth != b->depth) return a->depth > b->depth ? -1 : 1;
    return a->order < b->order ? -1 : 1;
}

static void add_blended(preview *p) {
    if (p->blended.count) qsort(p->blended.items, p->blended.count, sizeof(sorted_batch), farthest_first);
    EACH (const sorted_batch, sorted, p->blended) vector_push(&p->batches, sorted->batch);
}

const scene *preview_scene(preview *p, const figure_shot *shot, const figure_style *style, uint32_t width,
                           uint32_t height) {
    preview_load(p, &shot->looks);
    p->all = (rect){0, 0, (float)width, (float)height};
    camera_matrix(camera_between(p->assets.far, p->assets.near, glm_clamp_zo(shot->zoom)),
                  p->all.w / p->all.h, p->to_clip);
    const dat_pose *pose =
        shot->resting ? p->assets.rest : figure_pose_at(p->set, &p->assets.idle, shot->frame);

    p->batches.count = 0;
    p->blended.count = 0;
    add_model(p, &p->assets.figure, pose, shot->heading);
    if (!style->no_backdrop) add_model(p, &p->assets.backdrop, NULL, 0);
    add_sky(p, style);
    add_blended(p);
    rect changed = scene_damage_finish(&p->damage);
    p->scene = (scene){.width = width,
                       .height = height,
                       .changed = rect_intersect(changed, p->all),
                       .items = p->batches.items,
                       .count = p->batches.count,
                       .new_assets = p->new_assets};
    p->new_assets = false;
    return &p->scene;
}
