#include "uiproc/view/ground_shadows.h"

enum { MARGIN = 2, BLUR = 2 * MARGIN + 1 }; // pixels

static const int DARKENING[3] = {108, 96, 68}; // of red, green and blue, out of 256: the sky still lights it

typedef struct {
    ground_patch patch;
    float per_metre;
    vec2 lean; // how far a shadow falls for each metre of height
    int side;  // of the mask, with its margins
    uint8_t *mask;
    bool any;
} caster;

typedef struct {
    vec2 at; // in the mask
    const float *uv;
} corner;

static void project(const caster *c, const vec3 at, float floor, vec2 out) {
    float height = fmaxf(at[2] - floor, 0);
    out[0] = (at[0] + c->lean[0] * height - c->patch.west) * c->per_metre + MARGIN;
    out[1] = (c->patch.north - at[1] - c->lean[1] * height) * c->per_metre + MARGIN;
}

static float side_of(const vec2 from, const vec2 to, float x, float y) {
    return (to[0] - from[0]) * (y - from[1]) - (to[1] - from[1]) * (x - from[0]);
}

static bool is_solid(const material *m, const corner corners[3], const float weights[3]) {
    if (m->pass != SCENE_CUTOUT) return true;
    uint32_t texel[2], sides[2] = {m->texture->width, m->texture->height};
    for (int axis = 0; axis < 2; axis++) {
        float at = 0;
        for (int i = 0; i < 3; i++) at += weights[i] * corners[i].uv[axis];
        texel[axis] = (uint32_t)(fmaxf(at - floorf(at), 0) * (float)sides[axis]) % sides[axis];
    }
    return m->texture->rgba[((size_t)texel[1] * sides[0] + texel[0]) * 4 + 3] >= 128;
}

// Only faces that the sun shines on count, and seen from above in the mask's axes those run clockwise.
static void fill(caster *c, const corner corners[3], const material *m) {
    const float *p = corners[0].at, *q = corners[1].at, *r = corners[2].at;
    float area = side_of(p, q, r[0], r[1]);
    if (!(area < 0)) return;
    int low[2], high[2];
    for (int axis = 0; axis < 2; axis++) {
        low[axis] = (int)glm_clamp(glm_min(glm_min(p[axis], q[axis]), r[axis]), 0, (float)c->side);
        high[axis] = (int)glm_clamp(glm_max(glm_max(p[axis], q[axis]), r[axis]) + 1, 0, (float)c->side);
    }
    for (int row = low[1]; row < high[1]; row++) {
        for (int column = low[0]; column < high[0]; column++) {
            float x = (float)column + 0.5f, y = (float)row + 0.5f;
            float first = side_of(q, r, x, y), second = side_of(r, p, x, y), third = area - first - second;
            if (first > 0 || second > 0 || third > 0) continue;
            if (!is_solid(m, corners, (float[]){first / area, second / area, third / area})) continue;
            c->mask[row * c->side + column] = 1;
            c->any = true;
        }
    }
}

static void cast_mesh(caster *c, const scene_mesh *mesh, const material *m, mat4 transform, float floor) {
    for (uint32_t first = 0; first < mesh->index_count; first += 3) {
        corner corners[3];
        for (uint32_t i = 0; i < 3; i++) {
            const scene_vertex *vertex = &mesh->vertices[mesh->indices[first + i]];
            vec3 at;
            glm_mat4_mulv3(transform, (float *)vertex->position, 1, at);
            project(c, at, floor, corners[i].at);
            corners[i].uv = vertex->uv;
        }
        fill(c, corners, m);
    }
}

static void cast_prop(caster *c, const view_prop *prop) {
    float floor = prop->transform[3][2], half = (float)c->side / 2;
    float reach = prop->model->radius * prop->scale * (1 + glm_vec2_norm(c->lean)) * c->per_metre;
    vec2 middle;
    project(c, prop->center, floor, middle);
    if (!(fabsf(middle[0] - half) < half + reach && fabsf(middle[1] - half) < half + reach)) return;
    int level = shapes_level_within(1 / (c->per_metre * prop->scale));
    EACH (const model_part, part, prop->model->parts) {
        mat4 transform;
        assets_part_transform(part, NULL, prop->transform, transform);
        for (size_t i = 0; i < part->shape->pieces.count; i++) {
            const scene_mesh *mesh = part->shape->pieces.items[i].levels[level];
            const material *m = &part->materials[i];
            if (mesh && m->texture && m->pass != SCENE_BLENDED) cast_mesh(c, mesh, m, transform, floor);
        }
    }
}

// A tent filter, down and then across, softens the edges.
static void darken(const caster *c, uint8_t *rgba) {
    static const int tent[BLUR] = {1, 4, 6, 4, 1};
    uint8_t *column_sums = memory_allocate((size_t)c->side, 1);
    for (int y = 0; y < (int)c->patch.side; y++) {
        memset(column_sums, 0, (size_t)c->side);
        for (int i = 0; i < BLUR; i++)
            for (int x = 0; x < c->side; x++)
                column_sums[x] += (uint8_t)(tent[i] * c->mask[(y + i) * c->side + x]);
        for (int x = 0; x < (int)c->patch.side; x++) {
            int cover = 0; // out of 256
            for (int i = 0; i < BLUR; i++) cover += tent[i] * column_sums[x + i];
            uint8_t *pixel = rgba + ((size_t)y * c->patch.side + (size_t)x) * 4;
            for (int i = 0; cover && i < 3; i++) pixel[i] -= (uint8_t)(pixel[i] * cover * DARKENING[i] >> 16);
        }
    }
    free(column_sums);
}

void ground_shadows_cast(const view_chunk *block, ground_patch patch, const float to_sun[3], uint8_t *rgba) {
    caster c = {.patch = patch,
                .per_metre = (float)patch.side / patch.metres,
                .lean = {-to_sun[0] / to_sun[2], -to_sun[1] / to_sun[2]},
                .side = (int)patch.side + 2 * MARGIN};
    c.mask = memory_allocate((size_t)c.side, (size_t)c.side);
    EACH (const view_prop, prop, block->props) cast_prop(&c, prop);
    EACH (const view_building, building, block->buildings) cast_prop(&c, &building->shell);
    if (c.any) darken(&c, rgba);
    free(c.mask);
}
