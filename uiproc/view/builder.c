#include "uiproc/view/builder.h"

static const float POSE_ROOM = 1.5f;        // how much further than at rest a model may reach
static const float POSED_COARSENESS = 0.6f; // limbs are thin, and the eye goes to what moves

world_vec builder_origin(const view_builder *s, uint32_t cell) {
    world_position eye = s->camera->eye;
    return vec_sub(world_block_offset(eye.cell, cell), (world_vec){eye.x, eye.y, eye.z});
}

// The least and greatest slopes from the axis, of a box around the sphere.
static void slopes_of(double aside, double depth, double radius, float out[2]) {
    double low = aside - radius, high = aside + radius;
    out[0] = (float)(low / (low < 0 ? depth - radius : depth + radius));
    out[1] = (float)(high / (high > 0 ? depth - radius : depth + radius));
}

rect builder_pixels(const view_builder *s, world_vec center, double radius) {
    const view_camera *c = s->camera;
    if (!(vec_length(center) - radius < s->range) || !view_camera_sees(c, center, radius)) return (rect){0};
    double depth = vec_dot(center, c->forward);
    if (depth - radius < 0.1) return s->all;
    float across[2], down[2];
    slopes_of(vec_dot(center, c->right), depth, radius, across);
    slopes_of(-vec_dot(center, c->up), depth, radius, down);
    float x = c->focus.x * s->all.w / 2, y = c->focus.y * s->all.h / 2;
    rect covered = {s->all.w / 2 + across[0] * x, s->all.h / 2 + down[0] * y, (across[1] - across[0]) * x,
                    (down[1] - down[0]) * y};
    return rect_intersect(rect_outer(rect_inset(covered, -1, -1)), s->all);
}

// A pose can take a part anywhere, so a posed model's pixels are those of its pieces.
static rect piece_pixels(const view_builder *s, const shape_piece *faces, mat4 transform) {
    vec3 *bounds = (vec3 *)faces->bounds, middle, center;
    glm_aabb_center(bounds, middle);
    glm_mat4_mulv3(transform, middle, 1, center);
    float scale = glm_max(glm_max(glm_vec3_norm2(transform[0]), glm_vec3_norm2(transform[1])),
                          glm_vec3_norm2(transform[2]));
    return builder_pixels(s, (world_vec){center[0], center[1], center[2]},
                          glm_aabb_radius(bounds) * sqrtf(scale));
}

// Those that come closest to the sphere, for their reach.
static void choose_lamps(const view_builder *s, world_vec center, float radius, scene_instance *out) {
    float scores[SCENE_LAMPS] = {0};
    EACH (const view_lamp, lamp, *s->lamps) {
        float distance =
            (float)vec_length(vec_sub((world_vec){lamp->at[0], lamp->at[1], lamp->at[2]}, center));
        size_t weakest = 0;
        for (size_t i = 1; i < SCENE_LAMPS; i++)
            if (scores[i] < scores[weakest]) weakest = i;
        float score = lamp->reach + radius - distance;
        if (score <= scores[weakest]) continue;
        scores[weakest] = score;
        glm_vec3_copy((float *)lamp->at, out->lamps[weakest]);
        out->lamps[weakest][3] = 1 / lamp->reach;
        out->lamp_colors[weakest] = __builtin_bswap32(lamp->color) >> 8;
    }
}

bool builder_add(const view_builder *s, const view_prop *prop, const builder_options *options) {
    world_vec center =
        vec_add(options->origin, (world_vec){prop->center[0], prop->center[1], prop->center[2]});
    float radius = prop->model->radius * prop->scale, distance = (float)vec_length(center);
    if (radius * s->focal_length < s->quality->least_radius * distance) return false;
    rect pixels = builder_pixels(s, center, options->pose ? radius * POSE_ROOM : radius);
    if (rect_is_empty(pixels)) return false;

    float metres_a_pixel = fmaxf(distance - radius / 2, 0) / s->focal_length;
    float coarseness = s->quality->coarseness * (options->pose ? POSED_COARSENESS : 1);
    int level = shapes_level_within(coarseness * metres_a_pixel / prop->scale);
    mat4 placed;
    glm_mat4_copy((vec4 *)prop->transform, placed);
    glm_vec3_add(placed[3],
                 (vec3){(float)options->origin.x, (float)options->origin.y, (float)options->origin.z},
                 placed[3]);
    scene_instance lit = {0};
    if (options->indoors) choose_lamps(s, center, radius, &lit);
    EACH (const model_part, part, prop->model->parts) {
        mat4 transform;
        assets_part_transform(part, options->pose, placed, transform);
        for (size_t i = 0; i < part->shape->pieces.count; i++) {
            const shape_piece *faces = &part->shape->pieces.items[i];
            if (!faces->levels[level] || !part->materials[i].texture) continue;
            scene_piece piece = composer_piece(faces->levels[level], &part->materials[i], faces->wraps);
            composer_place(&piece, transform);
            piece.batch.pixels = options->pose ? piece_pixels(s, faces, transform) : pixels;
            piece.instance.indoors = options->indoors;
            memcpy(piece.instance.lamps, lit.lamps, sizeof lit.lamps);
            memcpy(piece.instance.lamp_colors, lit.lamp_colors, sizeof lit.lamp_colors);
            piece.instance.luminosity += options->glow;
            piece.depth = distance;
            composer_add(s->composer, &piece);
        }
    }
    return true;
}
