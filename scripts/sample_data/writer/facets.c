// Convex polygons and their encoding.
#include "scripts/sample_data/writer/facets.h"

#include <assert.h>

#include "scripts/sample_data/writer/encode.h"

enum { PLAIN_VERTICES = 1, WRAPS = 1, NO_UVS = 4, ENCODED = FACETS_DRAWN_SET | FACETS_PHYSICS_SET };

vec3s placing_apply(placing frame, vec3s local) {
    float sine = sinf(glm_rad(frame.heading)), cosine = cosf(glm_rad(frame.heading));
    return xyz(frame.x + local.x * cosine + local.y * sine, frame.y - local.x * sine + local.y * cosine,
               frame.z + local.z);
}

void placing_encode(buffer *b, placing frame) {
    float half = glm_rad(frame.heading) / 2;
    ENCODE_F32S(b, frame.x, frame.y, frame.z, cosf(half), 0, 0, -sinf(half));
}

facet_plane facet_plane_of(const facet *f) {
    vec3s first = f->corners[0].at, sum = {0};
    for (size_t i = 2; i < f->count; i++)
        sum = glms_vec3_add(sum, glms_vec3_cross(glms_vec3_sub(f->corners[i - 1].at, first),
                                                 glms_vec3_sub(f->corners[i].at, first)));
    vec3s normal = glms_vec3_normalize(sum);
    return (facet_plane){normal, -glms_vec3_dot(normal, first)};
}

ball facets_bounds(const facet_list *list, uint32_t roles) {
    if (!facets_count(list, roles)) return (ball){0};
    vec3s low = glms_vec3_broadcast(INFINITY), high = glms_vec3_broadcast(-INFINITY);
    EACH (const facet, f, *list) {
        for (size_t i = 0; i < f->count && f->roles & roles; i++) {
            low = glms_vec3_minv(low, f->corners[i].at);
            high = glms_vec3_maxv(high, f->corners[i].at);
        }
    }
    return (ball){glms_vec3_center(low, high), glms_vec3_distance(low, high) / 2};
}

size_t facets_count(const facet_list *list, uint32_t roles) {
    size_t count = 0;
    EACH (const facet, f, *list) count += (f->roles & roles) != 0;
    return count;
}

static size_t surface_number(const facet_surfaces *surfaces, uint32_t id) {
    size_t i = 0;
    while (i < surfaces->count && surfaces->ids[i] != id) i++;
    return i;
}

facet_surfaces facets_surfaces(const facet_list *list) {
    facet_surfaces used = {0};
    EACH (const facet, f, *list) {
        if (!(f->roles & FACETS_DRAWN_SET) || surface_number(&used, f->surface) < used.count) continue;
        assert(used.count < FACETS_MAX_SURFACES);
        used.ids[used.count] = f->surface;
        used.count++;
    }
    return used;
}

// Every corner is a vertex of its own.
void facets_encode_vertices(buffer *b, const facet_list *list) {
    counted_buffer vertices = {0};
    EACH (const facet, f, *list) {
        if (!(f->roles & ENCODED)) continue;
        vec3s flat = facet_plane_of(f).normal;
        for (const facet_corner *c = f->corners; c < f->corners + f->count; c++) {
            vec3s normal = glms_vec3_norm2(c->normal) > 0 ? glms_vec3_normalize(c->normal) : flat;
            uint16_t key = (uint16_t)vertices.count;
            buffer *vertex = counted_buffer_next(&vertices);
            buffer_add_u16(vertex, key);
            buffer_add_u16(vertex, 1); // one pair of texture coordinates
            ENCODE_F32S(vertex, c->at.x, c->at.y, c->at.z, normal.x, normal.y, normal.z, c->u, c->v);
        }
    }
    assert(vertices.count <= INT16_MAX);
    buffer_add_u32(b, PLAIN_VERTICES);
    encode_list(b, &vertices);
}

void facets_encode_polygons(buffer *b, const facet_list *list, uint32_t set) {
    facet_surfaces surfaces = facets_surfaces(list);
    bool drawn = set == FACETS_DRAWN_SET;
    size_t first_vertex = 0;
    uint16_t key = 0;
    EACH (const facet, f, *list) {
        if (f->roles & set) {
            bool textured = drawn && f->roles & FACET_DRAWN;
            buffer_add_u16(b, key);
            key++;
            buffer_add_u8(b, (uint8_t)f->count);
            buffer_add_u8(b, textured ? WRAPS : NO_UVS);
            buffer_add_u32(b, textured && f->roles & FACET_TWO_SIDED);
            buffer_add_u16(b, drawn ? (uint16_t)surface_number(&surfaces, f->surface) : 0);
            buffer_add_i16(b, -1);
            for (size_t i = 0; i < f->count; i++) buffer_add_u16(b, (uint16_t)(first_vertex + i));
            if (textured) buffer_add_zeros(b, f->count);
        }
        if (f->roles & ENCODED) first_vertex += f->count;
    }
}
