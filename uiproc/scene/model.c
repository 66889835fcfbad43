// A Setup made ready to draw, and its parts put in a pose.
#include "uiproc/scene/model.h"

static const dat_frame IDENTITY_FRAME = {.w = 1};

void model_cache_sweep(model_cache *cache) {
    shapes_sweep(&cache->shapes);
    materials_sweep(&cache->materials);
}

typedef struct {
    model_cache *cache;
    dat_set *set;
    figure_body body;
    arena *memory;
    bool complete;
    failure *why;
} builder;

// False if nothing of the part can be seen.
static bool load_part(builder *b, const figure_part *dressed, model_part *part) {
    if (!dressed->mesh || dressed->gfxobj == FIGURE_UNUSED_PART) return false;
    const dat_gfxobj *mesh = dat_get_gfxobj(b->set, dressed->mesh, NULL);
    part->shape = shapes_get(&b->cache->shapes, dressed->mesh, mesh);
    material *materials = arena_take(b->memory, part->shape->pieces.count, sizeof *materials);
    part->materials = materials;
    bool seen = false;
    for (size_t i = 0; i < part->shape->pieces.count; i++) {
        uint32_t surface = part->shape->pieces.items[i].surface;
        b->complete &= materials_get(
            &b->cache->materials, b->set, mesh->surfaces.items[surface], dressed->textures.items[surface],
            dressed->recolored ? &b->body.palette : NULL, &materials[i], b->complete ? b->why : NULL);
        seen |= materials[i].texture != NULL;
    }
    return seen;
}

bool model_build(model_cache *cache, dat_set *set, const figure_desc *desc, arena *memory, model *out,
                 failure *why) {
    builder b = {.cache = cache, .set = set, .memory = memory, .why = why};
    b.complete = figure_assemble(set, desc, memory, &b.body, why);
    *out = (model){arena_take(memory, b.body.parts.count, sizeof *out->items)};
    const dat_setup *setup = b.body.setup;
    if (!setup) return false;

    const dat_pose *placement = dat_setup_rest_pose(setup);
    for (uint32_t i = 0; i < b.body.parts.count; i++) {
        dat_vec3 scale =
            i < setup->default_scales.count ? setup->default_scales.items[i] : (dat_vec3){1, 1, 1};
        model_part part = {.index = i,
                           .scale = {scale.x, scale.y, scale.z},
                           .placed =
                               placement && i < placement->count ? placement->items[i] : IDENTITY_FRAME};
        if (!shapes_is_valid_point(scale)) continue;
        if (!load_part(&b, &b.body.parts.items[i], &part)) continue;
        out->items[out->count] = part;
        out->count++;
    }
    return b.complete;
}

model model_placeholder(model_cache *cache, arena *memory) {
    material *plain = arena_take(memory, 1, sizeof *plain);
    *plain = materials_get_plain(&cache->materials);
    model_part *part = arena_take(memory, 1, sizeof *part);
    *part = (model_part){.shape = shapes_get_placeholder(&cache->shapes),
                         .materials = plain,
                         .scale = {1, 1, 1},
                         .placed = IDENTITY_FRAME};
    return (model){part, 1};
}

// Frames are in the object's space, not their parents'. Headings run clockwise from above.
void model_part_transform(const model_part *part, const dat_pose *pose, float heading, mat4 out) {
    dat_frame frame = pose && part->index < pose->count ? pose->items[part->index] : part->placed;
    versor turn = {frame.x, frame.y, frame.z, frame.w};
    glm_rotate_make(out, -glm_rad(heading), GLM_ZUP);
    if (!shapes_is_valid_point(frame.origin) || !isfinite(glm_quat_norm(turn))) return;
    glm_translate(out, (vec3){frame.origin.x, frame.origin.y, frame.origin.z});
    glm_quat_normalize(turn);
    glm_quat_rotate(out, turn, out);
}

// Starts from the minimum corner. For each axis, adds a copy of the corners so far, moved along that edge.
void model_piece_corners(const model_part *part, const shape_piece *piece, mat4 frame, vec3 out[8]) {
    const float *least = piece->bounds[0], *greatest = piece->bounds[1], *scale = part->scale;
    glm_mat4_mulv3(frame, (vec3){least[0] * scale[0], least[1] * scale[1], least[2] * scale[2]}, 1, out[0]);
    for (int axis = 0; axis < 3; axis++) {
        int found = 1 << axis;
        vec3 edge;
        glm_vec3_scale(frame[axis], (greatest[axis] - least[axis]) * scale[axis], edge);
        for (int i = 0; i < found; i++) glm_vec3_add(out[i], edge, out[found + i]);
    }
}
