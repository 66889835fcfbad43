// Composing the preview's scenes.
#include "uiproc/scene/preview.h"

#include "common/base/log.h"
#include "common/dat/set.h"
#include "common/rules/looks.h"
#include "uiproc/scene/composer.h"
#include "uiproc/scene/preview_assets.h"
#include "uiproc/scene/triangles.h"

// Retail has one distant light and 0.3 of ambient (0x004EE9D0, 0x00454390). Its light comes from as far below
// as this one does from above, and is cut off at 1, which flattens everything within 70 degrees of it. A
// curve with the same ends keeps limbs round.
static const scene_setting STUDIO = {.to_sun = {-0.14775f, -0.93578f, 0.32013f},
                                     .knee = 0.3f,
                                     .sun = {0.7f, 0.7f, 0.7f},
                                     .ambient = {0.3f, 0.3f, 0.3f}};

struct preview {
    dat_set *set;
    failure error, logged;
    preview_assets assets;
    appearance looks;
    uint64_t digest; // of the looks that replace them, or 0
    bool loaded;
    bool new_assets; // since the last scene

    scene_setting setting;
    rect all;
    scene_mesh *sky;
    color sky_top, sky_bottom;
    composer composer;
};

preview *preview_open(const char *dat_dir) {
    preview *p = memory_allocate(1, sizeof *p);
    p->setting = STUDIO;
    p->set = dat_set_open(dat_dir, &p->error);
    return p;
}

void preview_close(preview *p) {
    if (!p) return;
    preview_assets_free(&p->assets);
    dat_set_close(p->set);
    composer_free(&p->composer);
    free(p->sky);
    free(p);
}

const char *preview_label(const preview *p) {
    static const char *const labels[] = {
        [PREVIEW_PARTIAL] = "Some of this character's art is missing from the game data.",
        [PREVIEW_PLACEHOLDER] = "No preview: the game data has no art for this character."};
    return labels[p->assets.quality];
}

void preview_load(preview *p, const figure_shot *shot) {
    uint64_t digest = shot->seen ? looks_digest(shot->seen) : 0;
    if (p->loaded && digest == p->digest && record_equal(appearance_schema(), &p->looks, &shot->looks))
        return;
    p->digest = digest;
    p->loaded = true;
    p->new_assets = true;
    p->looks = shot->looks;
    bool complete = preview_assets_load(&p->assets, p->set, shot, &p->error);
    if (!complete && strcmp(p->error.text, p->logged.text) != 0) {
        log_line("the preview lacks art: %s", p->error.text);
        p->logged = p->error;
    }
}

// The pixels that a box may cover: all of them if it reaches behind the camera.
static rect pixels_of(preview *p, vec3 corners[8]) {
    rect covered = {0};
    for (int i = 0; i < 8; i++) {
        vec4 clip;
        glm_mat4_mulv(p->setting.to_clip, (vec4){corners[i][0], corners[i][1], corners[i][2], 1}, clip);
        if (clip[3] < CAMERA_NEAR) return p->all;
        point at = {(clip[0] / clip[3] + 1) / 2 * p->all.w, (clip[1] / clip[3] + 1) / 2 * p->all.h};
        covered = rect_union(covered, (rect){at.x - 1, at.y - 1, 2, 2});
    }
    return rect_intersect(rect_outer(covered), p->all);
}

static void add_part(preview *p, const model_part *part, mat4 frame) {
    mat4 scaled;
    glm_scale_to(frame, (vec3){part->scale[0], part->scale[1], part->scale[2]}, scaled);
    for (size_t i = 0; i < part->shape->pieces.count; i++) {
        const shape_piece *faces = &part->shape->pieces.items[i];
        if (!part->materials[i].texture) continue;
        vec3 corners[8];
        model_piece_corners(part, faces, frame, corners);
        scene_piece piece = composer_piece(faces->levels[0], &part->materials[i], faces->wraps);
        composer_place(&piece, scaled);
        piece.batch.pixels = pixels_of(p, corners);
        if (piece.batch.pass == SCENE_BLENDED) piece.depth = (corners[0][1] + corners[7][1]) / 2;
        composer_add(&p->composer, &piece);
    }
}

static void add_model(preview *p, const model *shown, const dat_pose *pose, float heading) {
    EACH (const model_part, part, *shown) {
        mat4 frame;
        model_part_transform(part, pose, heading, frame);
        add_part(p, part, frame);
    }
}

static scene_vertex sky_corner(float x, float y, color c) {
    return (scene_vertex){
        .position = {x, y, 0},
        .normal = {(float)(c >> 24) / 255, (float)(c >> 16 & 255) / 255, (float)(c >> 8 & 255) / 255}};
}

// A square from -1 to 1, as the screen is in clip space.
static void make_sky(preview *p, color top, color bottom) {
    if (p->sky && top == p->sky_top && bottom == p->sky_bottom) return;
    scene_vertex corners[] = {sky_corner(-1, -1, top), sky_corner(-1, 1, bottom), sky_corner(1, -1, top),
                              sky_corner(1, -1, top),  sky_corner(-1, 1, bottom), sky_corner(1, 1, bottom)};
    free(p->sky);
    p->sky = triangles_mesh(&(triangle_list){.items = corners, .count = COUNT_OF(corners)});
    p->sky_top = top;
    p->sky_bottom = bottom;
}

// The square is stood in front of the camera, a little wider than the picture.
static void add_sky(preview *p, const figure_style *style) {
    make_sky(p, style->top, style->bottom ? style->bottom : style->top);
    mat4 from_clip;
    glm_mat4_inv(p->setting.to_clip, from_clip);
    glm_translate_z(from_clip, 0.9f);
    glm_scale(from_clip, (vec3){1.002f, 1.002f, 0});
    glm_mat4_scale(from_clip, 1 / from_clip[3][3]);
    scene_piece piece = composer_piece(p->sky, &(material){.pass = SCENE_SKY}, false);
    composer_place(&piece, from_clip);
    piece.batch.pixels = p->all;
    composer_add(&p->composer, &piece);
}

const scene *preview_scene(preview *p, const figure_shot *shot, const figure_style *style, uint32_t width,
                           uint32_t height) {
    preview_load(p, shot);
    p->all = (rect){0, 0, (float)width, (float)height};
    camera_matrix(camera_between(p->assets.far, p->assets.near, glm_clamp_zo(shot->zoom)),
                  p->all.w / p->all.h, p->setting.to_clip);
    const dat_pose *pose =
        shot->resting ? p->assets.rest : figure_pose_at(p->set, &p->assets.idle, shot->frame);

    add_model(p, &p->assets.figure, pose, shot->heading);
    if (!style->no_backdrop) add_model(p, &p->assets.backdrop, NULL, 0);
    add_sky(p, style);
    scene *made = composer_finish(&p->composer, &p->setting, width, height);
    made->new_assets = p->new_assets;
    p->new_assets = false;
    return made;
}
