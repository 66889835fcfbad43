// A Setup, a GfxObj or a room made ready to draw, and its parts put in a pose.
#include "uiproc/scene/model.h"

static const model_part ONLY_PART = {.scale = {1, 1, 1}, .placed.w = 1};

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

static void add_part(model *m, model_part part) {
    part.shape->users++;
    for (size_t i = 0; i < part.shape->pieces.count; i++)
        if (part.materials[i].texture) ++*part.materials[i].users;
    m->items[m->count] = part;
    m->count++;
}

void model_release(model *m) {
    EACH (const model_part, part, *m) {
        part->shape->users--;
        for (size_t i = 0; i < part->shape->pieces.count; i++)
            if (part->materials[i].texture) --*part->materials[i].users;
    }
    *m = (model){0};
}

static dat_id own_texture(dat_set *set, dat_id surface) {
    const dat_surface *stored = dat_get_surface(set, surface, NULL);
    return stored ? stored->texture : 0;
}

// Adds the part unless nothing of it can be seen. Without `dressed`, the surfaces keep their own textures.
static void cover_part(builder *b, model_part part, dat_ids surfaces, const figure_part *dressed, model *to) {
    material *materials = arena_take(b->memory, part.shape->pieces.count, sizeof *materials);
    part.materials = materials;
    const dat_palette *palette = dressed && dressed->recolored ? &b->body.palette : NULL;
    bool seen = false;
    for (size_t i = 0; i < part.shape->pieces.count; i++) {
        uint32_t index = part.shape->pieces.items[i].surface;
        if (index >= surfaces.count) continue;
        dat_id surface = surfaces.items[index];
        dat_id texture = dressed ? dressed->textures.items[index] : own_texture(b->set, surface);
        b->complete &= materials_get(&b->cache->materials, b->set, surface, texture, palette, &materials[i],
                                     b->complete ? b->why : NULL);
        seen |= materials[i].texture != NULL;
    }
    if (seen) add_part(to, part);
}

static bool build_one_part(builder b, shape *s, dat_ids surfaces, model *out) {
    *out = (model){arena_take(b.memory, 1, sizeof *out->items)};
    b.complete = true;
    model_part part = ONLY_PART;
    part.shape = s;
    cover_part(&b, part, surfaces, NULL, out);
    return b.complete;
}

static bool is_gfxobj(dat_id id) { return id >> 24 == 0x01; }

static bool build_mesh(builder b, dat_id id, bool is_shell, model *out) {
    *out = (model){0};
    dat_id nearest = dat_nearest_mesh(b.set, id);
    if (!nearest) return true;
    const dat_gfxobj *mesh = dat_get_gfxobj(b.set, nearest, b.why);
    if (!mesh) return false;
    shape_cache *shapes = &b.cache->shapes;
    shape *s = is_shell ? shapes_get_shell(shapes, nearest, mesh) : shapes_get(shapes, nearest, mesh);
    return build_one_part(b, s, mesh->surfaces, out);
}

bool model_build_shell(model_cache *cache, dat_set *set, dat_id id, arena *memory, model *out, failure *why) {
    if (!is_gfxobj(id)) return model_build(cache, set, &(figure_desc){id}, memory, out, why);
    return build_mesh((builder){.cache = cache, .set = set, .memory = memory, .why = why}, id, true, out);
}

bool model_build_room(model_cache *cache, dat_set *set, const dat_env_cell *cell, arena *memory, model *out,
                      failure *why) {
    *out = (model){0};
    shape *s = shapes_get_room(&cache->shapes, set, cell, why);
    if (!s) return false;
    builder b = {.cache = cache, .set = set, .memory = memory, .why = why};
    return build_one_part(b, s, cell->surfaces, out);
}

bool model_build(model_cache *cache, dat_set *set, const figure_desc *desc, arena *memory, model *out,
                 failure *why) {
    builder b = {.cache = cache, .set = set, .memory = memory, .why = why};
    if (is_gfxobj(desc->setup)) return build_mesh(b, desc->setup, false, out);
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
                               placement && i < placement->count ? placement->items[i] : ONLY_PART.placed};
        const figure_part *dressed = &b.body.parts.items[i];
        if (!shapes_is_valid_point(scale) || !dressed->mesh || dressed->gfxobj == FIGURE_UNUSED_PART)
            continue;
        const dat_gfxobj *mesh = dat_get_gfxobj(set, dressed->mesh, NULL);
        part.shape = shapes_get(&cache->shapes, dressed->mesh, mesh);
        cover_part(&b, part, mesh->surfaces, dressed, out);
    }
    return b.complete;
}

model model_placeholder(model_cache *cache, arena *memory) {
    material *plain = arena_take(memory, 1, sizeof *plain);
    *plain = materials_get_plain(&cache->materials);
    model_part part = ONLY_PART;
    part.shape = shapes_get_placeholder(&cache->shapes);
    part.materials = plain;
    model made = {arena_take(memory, 1, sizeof part)};
    add_part(&made, part);
    return made;
}

void model_apply_frame(dat_frame frame, mat4 out) {
    versor turn = {frame.x, frame.y, frame.z, frame.w};
    if (!shapes_is_valid_point(frame.origin) || !isfinite(glm_quat_norm(turn))) return;
    glm_translate(out, (vec3){frame.origin.x, frame.origin.y, frame.origin.z});
    glm_quat_normalize(turn);
    glm_quat_rotate(out, turn, out);
}

// Frames are in the object's space, not their parents'. Headings run clockwise from above.
void model_part_transform(const model_part *part, const dat_pose *pose, float heading, mat4 out) {
    glm_mat4_identity(out);
    if (heading != 0) glm_rotate_make(out, -glm_rad(heading), GLM_ZUP);
    model_apply_frame(pose && part->index < pose->count ? pose->items[part->index] : part->placed, out);
}

void model_bounds(const model *m, vec3 out[2]) {
    glm_aabb_invalidate(out);
    EACH (const model_part, part, *m) {
        mat4 frame;
        model_part_transform(part, NULL, 0, frame);
        EACH (const shape_piece, piece, part->shape->pieces) {
            vec3 corners[8];
            model_piece_corners(part, piece, frame, corners);
            for (int i = 0; i < 8; i++) {
                glm_vec3_minv(out[0], corners[i], out[0]);
                glm_vec3_maxv(out[1], corners[i], out[1]);
            }
        }
    }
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
