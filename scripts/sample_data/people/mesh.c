// Builds GfxObjs out of sheets.
#include "scripts/sample_data/people/mesh.h"

#include <assert.h>

enum { GFXOBJ_KIND = 0x01000000, HAS_POLYGONS = 2, PLAIN_VERTICES = 1 };

// The column `step` away, stopping at the edge of an open sheet.
static int beside(const sheet *s, int column, int step) {
    int next = column + step;
    if (s->closed) return (next + s->columns) % s->columns;
    return next < 0 || next >= s->columns ? column : next;
}

static vec3s normal_at(const sheet *s, int row, int column) {
    int below = row > 0 ? row - 1 : row, above = row + 1 < s->rows ? row + 1 : row;
    int left = beside(s, column, -1), right = beside(s, column, 1);
    vec3s up = glms_vec3_sub(s->spots[above][column].at, s->spots[below][column].at);
    vec3s across = glms_vec3_sub(s->spots[row][right].at, s->spots[row][left].at);
    if (glms_vec3_norm2(across) < 1e-10f) { // a row drawn to a point takes its direction from the next
        int next = row > 0 ? below : above;
        across = glms_vec3_sub(s->spots[next][right].at, s->spots[next][left].at);
    }
    return glms_vec3_normalize(glms_vec3_cross(glms_vec3_normalize(across), glms_vec3_normalize(up)));
}

// How much daylight reaches a point: more on what faces the sky, less on what faces a nearby mass.
static float daylight(const ball *masses, vec3s at, vec3s normal) {
    float light = 1 + 0.1f * normal.z;
    for (const ball *b = masses; b && b->radius > 0; b++) {
        for (int side = b->x > 0 ? -1 : 1; side <= 1; side += 2) {
            vec3s toward = {{b->x * (float)side - at.x, b->y - at.y, b->z - at.z}};
            float distance = fmaxf(glms_vec3_norm(toward), b->radius), size = b->radius / distance;
            light *= 1 - 0.7f * size * size * fmaxf(glms_vec3_dot(normal, toward) / distance, 0);
        }
    }
    return light;
}

static uint16_t surface_number(mesh *m, uint32_t surface) {
    uint16_t i = 0;
    while (i < m->surface_count && m->surfaces[i] != surface) i++;
    assert(i < MOST_SURFACES);
    if (i == m->surface_count) m->surfaces[m->surface_count++] = surface;
    return i;
}

static void add_vertices(mesh *m, const sheet *s, float side) {
    for (int row = 0; row < s->rows; row++) {
        for (int column = 0; column < s->columns; column++) {
            struct spot spot = s->spots[row][column];
            vec3s normal = normal_at(s, row, column);
            if (!s->pictured) spot.v *= daylight(m->masses, spot.at, normal) / BRIGHTEST;
            // Retail's one light shines up from below, like a footlight. With this it seems to come from
            // above.
            normal.z = -normal.z;
            buffer_add_u16(&m->vertices.bytes, (uint16_t)m->vertices.count++);
            buffer_add_u16(&m->vertices.bytes, 1); // one pair of texture coordinates
            PUT_F32S(&m->vertices.bytes, spot.at.x * side, spot.at.y, spot.at.z, normal.x * side, normal.y,
                     normal.z, spot.u, spot.v);
        }
    }
}

static void add_quad(mesh *m, const uint32_t corners[4], bool reversed, uint32_t surface, bool two_sided) {
    buffer *b = &m->polygons.bytes;
    buffer_add_u16(b, (uint16_t)m->polygons.count++);
    buffer_add_u8(b, 4);
    buffer_add_u8(b, 0); // textures clamp
    buffer_add_u32(b, two_sided);
    buffer_add_u16(b, surface_number(m, surface));
    buffer_add_i16(b, -1);
    for (int i = 0; i < 4; i++) buffer_add_u16(b, (uint16_t)corners[reversed ? -i & 3 : i]);
    buffer_add_zeros(b, 4); // each corner takes its vertex's first texture coordinates
}

static void add_side(mesh *m, const sheet *s, float side) {
    uint32_t first = m->vertices.count, width = (uint32_t)s->columns;
    add_vertices(m, s, side);
    for (uint32_t row = 0; row + 1 < (uint32_t)s->rows; row++) {
        for (uint32_t column = 0; column < width - !s->closed; column++) {
            uint32_t left = first + row * width + column, right = first + row * width + (column + 1) % width;
            add_quad(m, (uint32_t[]){left, right, right + width, left + width}, side < 0, s->surfaces[row],
                     s->two_sided);
        }
    }
}

void mesh_add(mesh *m, const sheet *s) {
    add_side(m, s, 1);
    if (s->mirrored) add_side(m, s, -1);
}

uint32_t mesh_keep(mesh *m) {
    uint32_t polygon_count = m->polygons.count;
    buffer file = file_begin(archive_new_id(m->studio->portal, GFXOBJ_KIND));
    buffer_add_u32(&file, HAS_POLYGONS);
    put_words(&file, m->surfaces, m->surface_count);
    buffer_add_u32(&file, PLAIN_VERTICES);
    put_list(&file, &m->vertices);
    PUT_F32S(&file, 0, 0, 1); // the centre to sort by
    put_counted(&file, &m->polygons);

    // The drawing tree is one node that holds every polygon: a plane, a sphere and a list.
    buffer_add(&file, "LOPB", 4);
    PUT_F32S(&file, 0, 0, 1, 0, 0, 0, 1, 2);
    buffer_add_u32(&file, polygon_count);
    for (uint32_t i = 0; i < polygon_count; i++) buffer_add_u16(&file, (uint16_t)i);

    m->surface_count = 0;
    return archive_keep(m->studio->portal, &file);
}
