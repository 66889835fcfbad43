// Builds GfxObjs out of grids.
#include "scripts/sample_data/people/mesh.h"

#include <assert.h>

#include "scripts/sample_data/writer/trees.h"

enum { GFXOBJ_KIND = 0x01000000, HAS_POLYGONS = 2, PLAIN_VERTICES = 1 };

// The column `step` away, stopping at the edge of an open grid.
static int beside(const grid *g, int column, int step) {
    int next = column + step;
    if (g->closed) return (next + g->columns) % g->columns;
    return next < 0 || next >= g->columns ? column : next;
}

static vec3s normal_at(const grid *g, int row, int column) {
    int below = row > 0 ? row - 1 : row, above = row + 1 < g->rows ? row + 1 : row;
    int left = beside(g, column, -1), right = beside(g, column, 1);
    vec3s up = glms_vec3_sub(g->points[above][column].at, g->points[below][column].at);
    vec3s across = glms_vec3_sub(g->points[row][right].at, g->points[row][left].at);
    if (glms_vec3_norm2(across) < 1e-10f) { // a row drawn to a point takes its direction from the next
        int next = row > 0 ? below : above;
        across = glms_vec3_sub(g->points[next][right].at, g->points[next][left].at);
    }
    return glms_vec3_normalize(glms_vec3_cross(glms_vec3_normalize(across), glms_vec3_normalize(up)));
}

// Baked ambient light: brighter where the normal faces up, and darker where it faces a nearby occluder.
static float ambient_light(const sphere *occluders, vec3s at, vec3s normal) {
    float light = 1 + 0.1f * normal.z;
    for (const sphere *s = occluders; s && s->radius > 0; s++) {
        for (int side = s->x > 0 ? -1 : 1; side <= 1; side += 2) {
            vec3s toward = {{s->x * (float)side - at.x, s->y - at.y, s->z - at.z}};
            float distance = fmaxf(glms_vec3_norm(toward), s->radius), size = s->radius / distance;
            light *= 1 - 0.7f * size * size * fmaxf(glms_vec3_dot(normal, toward) / distance, 0);
        }
    }
    return light;
}

static uint16_t surface_number(mesh *m, uint32_t surface) {
    uint16_t i = 0;
    while (i < m->surface_count && m->surfaces[i] != surface) i++;
    assert(i < MAX_SURFACES);
    if (i == m->surface_count) {
        m->surfaces[i] = surface;
        m->surface_count++;
    }
    return i;
}

typedef struct {
    int first, last;
} row_range;

static void add_vertices(mesh *m, const grid *g, float side, row_range rows) {
    for (int row = rows.first; row <= rows.last; row++) {
        for (int column = 0; column < g->columns; column++) {
            struct grid_point point = g->points[row][column];
            vec3s normal = normal_at(g, row, column);
            if (!g->has_uvs) point.v *= ambient_light(m->occluders, point.at, normal) / BRIGHTEST;
            // Retail's one light shines up from below, so the normal is flipped to make it seem to come from
            // above.
            normal.z = -normal.z;
            buffer_add_u16(&m->vertices.bytes, (uint16_t)m->vertices.count);
            m->vertices.count++;
            buffer_add_u16(&m->vertices.bytes, 1); // one pair of texture coordinates
            ENCODE_F32S(&m->vertices.bytes, point.at.x * side, point.at.y, point.at.z, normal.x * side,
                        normal.y, normal.z, point.u, point.v);
        }
    }
}

static void add_quad(mesh *m, const uint32_t corners[4], bool reversed, uint32_t surface, bool two_sided) {
    buffer *b = &m->polygons.bytes;
    buffer_add_u16(b, (uint16_t)m->polygons.count);
    m->polygons.count++;
    buffer_add_u8(b, 4);
    buffer_add_u8(b, 0); // textures clamp
    buffer_add_u32(b, two_sided);
    buffer_add_u16(b, surface_number(m, surface));
    buffer_add_i16(b, -1);
    for (int i = 0; i < 4; i++) buffer_add_u16(b, (uint16_t)corners[reversed ? -i & 3 : i]);
    buffer_add_zeros(b, 4); // each corner takes its vertex's first texture coordinates
}

static void add_side(mesh *m, const grid *g, float side, row_range rows) {
    uint32_t first = m->vertices.count, width = (uint32_t)g->columns;
    add_vertices(m, g, side, rows);
    for (int row = rows.first; row < rows.last; row++) {
        for (uint32_t column = 0; column < width - !g->closed; column++) {
            uint32_t left = first + column, right = first + (column + 1) % width;
            add_quad(m, (uint32_t[]){left, right, right + width, left + width}, side < 0, g->surfaces[row],
                     g->two_sided);
        }
        first += width;
    }
}

// The rows of the strips that reach between two heights.
static row_range rows_between(const grid *g, float low, float high) {
    row_range rows = {.first = g->rows, .last = -1};
    for (int row = 0; row + 1 < g->rows; row++) {
        float from = g->points[row][0].at.z, to = g->points[row + 1][0].at.z;
        if (fmaxf(from, to) < low || fminf(from, to) > high) continue;
        if (row < rows.first) rows.first = row;
        rows.last = row + 1;
    }
    return rows;
}

void mesh_add(mesh *m, const grid *g) {
    for (int left = 0; left <= g->mirrored; left++) {
        float side = left ? -1 : 1;
        if (!m->limbs || !g->mirrored) {
            add_side(m, g, side, (row_range){0, g->rows - 1});
        } else if (m->joint == 0) {
            add_side(&m->limbs[left], g, side, (row_range){0, g->rows - 1});
        } else { // the strip at the joint is in both halves, which closes the gap when they bend
            add_side(&m->limbs[left], g, side, rows_between(g, m->joint, INFINITY));
            add_side(&m->limbs[2 + left], g, side, rows_between(g, -INFINITY, m->joint));
        }
    }
}

uint32_t mesh_write(mesh *m) {
    uint32_t polygon_count = m->polygons.count;
    buffer file = archive_begin_file(archive_new_id(m->materials->portal, GFXOBJ_KIND));
    buffer_add_u32(&file, HAS_POLYGONS);
    encode_words(&file, m->surfaces, m->surface_count);
    buffer_add_u32(&file, PLAIN_VERTICES);
    encode_list(&file, &m->vertices);
    ENCODE_F32S(&file, 0, 0, 1); // the centre to sort by
    encode_counted(&file, &m->polygons);
    trees_encode_drawing(&file, polygon_count, (ball){xyz(0, 0, 1), 2});

    m->surface_count = 0;
    return archive_end_file(m->materials->portal, &file);
}
