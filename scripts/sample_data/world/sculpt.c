// Turns forms into facets.
#include "scripts/sample_data/world/sculpt.h"

#include "scripts/sample_data/world/noise.h"
#include "scripts/sample_data/writer/models.h"

static uint32_t roles_of(paint p) { return p == UNPAINTED ? FACET_SOLID : FACET_DRAWN; }

// Leaves out repeated corners, as at the tip of a cone.
static void add_facet(sculpture *s, paint p, uint32_t roles, const facet_corner *corners, size_t count) {
    facet f = {.roles = roles, .surface = s->paints->surfaces[p]};
    for (size_t i = 0; i < count; i++) {
        facet_corner c = corners[i];
        if (glms_vec3_distance2(c.at, corners[(i + 1) % count].at) < 1e-9f) continue;
        c.at = placing_apply(s->frame, c.at);
        c.normal = placing_apply((placing){.heading = s->frame.heading}, c.normal);
        f.corners[f.count] = c;
        f.count++;
    }
    if (f.count >= 3) vector_push(&s->facets, f);
}

// A level direction at right angles to `v`.
static vec3s level_across(vec3s v) {
    return fabsf(v.z) > 0.999f ? xyz(1, 0, 0) : glms_vec3_normalize(xyz(-v.y, v.x, 0));
}

static float repeats_per_metre(paint p) { return p == UNPAINTED ? 0 : 1 / paints_size(p); }

void sculpt_polygon(sculpture *s, paint p, uint32_t roles, const vec3s *corners, size_t count) {
    facet flat = {.count = count};
    for (size_t i = 0; i < count; i++) flat.corners[i].at = corners[i];
    vec3s normal = facet_plane_of(&flat).normal, right = level_across(normal),
          down = glms_vec3_cross(right, normal);
    for (size_t i = 0; i < count; i++) {
        flat.corners[i].u = glms_vec3_dot(corners[i], right) * repeats_per_metre(p);
        flat.corners[i].v = glms_vec3_dot(corners[i], down) * repeats_per_metre(p);
    }
    add_facet(s, p, roles, flat.corners, count);
}

// A corner's number has a bit for each axis, set at the high end.
static void add_box(sculpture *s, const sculpt_form *form) {
    static const int faces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                    {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    vec3s low = glms_vec3_minv(form->a, form->b), high = glms_vec3_maxv(form->a, form->b);
    for (size_t face = 0; face < COUNT_OF(faces); face++) {
        vec3s corners[4];
        for (int i = 0; i < 4; i++) {
            int n = faces[face][i];
            corners[i] = xyz(n & 1 ? high.x : low.x, n & 2 ? high.y : low.y, n & 4 ? high.z : low.z);
            if (form->kind == FORM_GABLE && n & 4) corners[i].y = (low.y + high.y) / 2;
        }
        sculpt_polygon(s, form->paint, roles_of(form->paint), corners, 4);
    }
}

// One of up to four sides has flat faces, and a rounder one is shaded smoothly.
static void add_rod(sculpture *s, const sculpt_form *rod) {
    float length = glms_vec3_distance(rod->a, rod->b), density = repeats_per_metre(rod->paint);
    float wraps = ceilf(2 * GLM_PIf * fmaxf(rod->radius_a, rod->radius_b) * density);
    vec3s axis = glms_vec3_normalize(glms_vec3_sub(rod->b, rod->a));
    vec3s first = level_across(axis), second = glms_vec3_cross(axis, first);
    facet_corner at_a[FACET_MAX_CORNERS + 1], at_b[FACET_MAX_CORNERS + 1];
    for (int i = 0; i <= rod->sides; i++) {
        float turn = (float)i / (float)rod->sides, angle = 2 * GLM_PIf * turn + GLM_PIf / (float)rod->sides;
        vec3s out = glms_vec3_add(glms_vec3_scale(first, cosf(angle)), glms_vec3_scale(second, sinf(angle)));
        vec3s normal = glms_vec3_add(out, glms_vec3_scale(axis, (rod->radius_a - rod->radius_b) / length));
        at_b[i] = (facet_corner){.at = glms_vec3_add(rod->b, glms_vec3_scale(out, rod->radius_b)),
                                 .normal = glms_vec3_scale(normal, rod->sides > 4),
                                 .u = turn * wraps};
        at_a[i] = at_b[i];
        at_a[i].at = glms_vec3_add(rod->a, glms_vec3_scale(out, rod->radius_a));
        at_a[i].v = length * density;
    }
    vec3s cap_a[FACET_MAX_CORNERS], cap_b[FACET_MAX_CORNERS];
    uint32_t roles = roles_of(rod->paint);
    for (int i = 0; i < rod->sides; i++) {
        add_facet(s, rod->paint, roles, (facet_corner[]){at_a[i], at_a[i + 1], at_b[i + 1], at_b[i]}, 4);
        cap_a[i] = at_a[rod->sides - i].at;
        cap_b[i] = at_b[i].at;
    }
    sculpt_polygon(s, rod->paint, roles, cap_a, (size_t)rod->sides);
    sculpt_polygon(s, rod->paint, roles, cap_b, (size_t)rod->sides);
}

// Rings count from the top. The texture runs once from top to bottom, clear of its edges.
static facet_corner blob_corner(const sculpt_form *blob, int ring, int rings, int side) {
    float down = (float)ring / (float)rings, turn = (float)side / (float)blob->sides;
    float tilt = GLM_PIf * down, angle = 2 * GLM_PIf * turn + blob->a.z;
    bool pole = ring == 0 || ring == rings;
    vec3s out =
        pole ? xyz(0, 0, cosf(tilt)) : xyz(sinf(tilt) * cosf(angle), sinf(tilt) * sinf(angle), cosf(tilt));
    float bump =
        noise_at(ring, pole ? 0 : side % blob->sides, (uint32_t)(100 * glms_vec3_norm(blob->a))) - 0.5f;
    vec3s reach = glms_vec3_scale(blob->b, 1 + 2 * blob->roughness * bump);
    return (facet_corner){.at = glms_vec3_add(blob->a, glms_vec3_mul(out, reach)),
                          .normal = glms_vec3_div(out, blob->b),
                          .u = 2 * turn,
                          .v = 0.04f + 0.92f * down};
}

static void add_blob(sculpture *s, const sculpt_form *blob) {
    int rings = (blob->sides + 2) / 2;
    for (int ring = 0; ring < rings; ring++) {
        for (int side = 0; side < blob->sides; side++) {
            const facet_corner corners[] = {
                blob_corner(blob, ring + 1, rings, side), blob_corner(blob, ring + 1, rings, side + 1),
                blob_corner(blob, ring, rings, side + 1), blob_corner(blob, ring, rings, side)};
            add_facet(s, blob->paint, FACET_DRAWN, corners, COUNT_OF(corners));
        }
    }
}

void sculpt_forms(sculpture *s, const sculpt_form *forms) {
    for (const sculpt_form *form = forms; form->kind; form++) {
        switch (form->kind) {
        case FORM_BOX:
        case FORM_GABLE: add_box(s, form); break;
        case FORM_ROD: add_rod(s, form); break;
        case FORM_BLOB: add_blob(s, form); break;
        }
    }
}

uint32_t sculpt_write(sculpture *s) {
    uint32_t id = models_write_gfxobj(s->paints->portal, 0, &s->facets);
    vector_free(&s->facets);
    return id;
}
