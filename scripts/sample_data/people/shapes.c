// Wraps and tubes.
#include "scripts/sample_data/people/shapes.h"

#include <assert.h>

static int sections_in(const form *f) {
    int count = 1;
    while (count < MAX_SECTIONS && f->sections[count].z > f->sections[count - 1].z) count++;
    return count;
}

// The weights of four neighbours in a Catmull-Rom curve, `t` of the way from the second to the third.
// `before` and `after` scale the two slopes, and are a half where the neighbours are evenly spaced.
typedef struct {
    float of[4];
} weights;

static weights curve_weights(float t, float before, float after) {
    float arrive = t * t * (3 - 2 * t), out = t * (1 - t) * (1 - t) * before, in = t * t * (t - 1) * after;
    return (weights){{-out, 1 - arrive - in, arrive + out, in}};
}

#define BLEND(w, near, field)                                                                                \
    ((w).of[0] * (near)[0]->field + (w).of[1] * (near)[1]->field + (w).of[2] * (near)[2]->field +            \
     (w).of[3] * (near)[3]->field)

static section section_at(const form *f, float z) {
    int last = sections_in(f) - 1, i = 0;
    while (i + 1 < last && f->sections[i + 1].z < z) i++;
    const section *s = &f->sections[i], *near[] = {i ? s - 1 : s, s, s + 1, i + 1 < last ? s + 2 : s + 1};
    float gap = near[2]->z - s->z;
    weights w =
        curve_weights(saturate((z - s->z) / gap), gap / (near[2]->z - near[0]->z), gap / (near[3]->z - s->z));
    return (section){.z = z,
                     .x = BLEND(w, near, x),
                     .y = BLEND(w, near, y),
                     .side = BLEND(w, near, side),
                     .front = BLEND(w, near, front),
                     .back = BLEND(w, near, back)};
}

// A form's outline at one height, with those just under and over it, which give its slope.
typedef struct {
    section under, at, over;
} slice;

static slice slice_at(const form *f, float z) {
    const float reach = 0.006f;
    return (slice){section_at(f, z - reach), section_at(f, z), section_at(f, z + reach)};
}

static vec3s point_of(const form *f, const section *s, vec3s outward, float scale) {
    scale *= 1 + f->squareness * 4 * outward.x * outward.x * outward.y * outward.y;
    float y = outward.y * (outward.y > 0 ? s->front : s->back) * scale;
    return (vec3s){{s->x + outward.x * s->side * scale + f->splay * y, s->y + y, s->z}};
}

static vec3s point_round(const form *f, const slice *s, float angle, float offset) {
    vec3s outward = {{sinf(glm_rad(angle)), cosf(glm_rad(angle)), 0}};
    if (offset <= 0) return point_of(f, &s->at, outward, 1 + offset);
    vec3s slope = glms_vec3_sub(point_of(f, &s->over, outward, 1), point_of(f, &s->under, outward, 1));
    vec3s normal = {{outward.x, outward.y, -glms_vec3_dot(slope, outward) / slope.z}};
    return glms_vec3_muladds(glms_vec3_normalize(normal), offset, point_of(f, &s->at, outward, 1));
}

vec3s shapes_point_on(const form *f, float z, float angle, float offset) {
    slice s = slice_at(f, z);
    return point_round(f, &s, angle, offset);
}

// Grain runs there and back, so that a closed grid has no seam.
static float grain_at(const grid *g, int column) { return fabsf(2 * (float)column / (float)g->columns - 1); }

static void add_row(grid *g, const material_set *materials, const form *f, const wrap *w, const band *b,
                    float t) {
    const band *next = t > 0 ? b + 1 : b;
    slice outline = slice_at(f, lerp(b->z, next->z, t));
    float from = g->closed ? -360 : lerp(b->from, next->from, t),
          to = g->closed ? 0 : lerp(b->to, next->to, t);
    float pleats = lerp(b->pleats, next->pleats, t), tone = 1 - lerp(b->shade, next->shade, t);
    assert(g->rows < MAX_ROWS);
    for (int column = 0; column < g->columns; column++) {
        float angle = lerp(to, from, (float)column / (float)(g->columns - !g->closed)),
              fold = column % 2 ? pleats : 0;
        vec3s at = point_round(f, &outline, angle, lerp(b->offset, next->offset, t) + fold);
        at.z += w->tilt * at.y;
        g->points[g->rows][column] =
            (struct grid_point){at, grain_at(g, column), tone - (pleats - fold) * 20};
    }
    g->surfaces[g->rows] = materials->surfaces[b->material];
    g->rows++;
}

// Rows between a band and the next: at each of the form's sections, and more where those are far apart.
static void add_rows_between(grid *g, const material_set *materials, const form *f, const wrap *w,
                             const band *b) {
    const float least = 0.004f;
    const section *stop = f->sections, *end = stop + sections_in(f);
    for (float z = b->z;;) {
        while (stop < end && stop->z < z + least) stop++;
        float left = (stop < end ? fminf(stop->z, b[1].z) : b[1].z) - z;
        z += left / fmaxf(ceilf(left / f->step), 1);
        if (z > b[1].z - least) return;
        add_row(g, materials, f, w, b, (z - b->z) / (b[1].z - b->z));
    }
}

void shapes_build_wrap(grid *out, const material_set *materials, const form *f, const wrap *w) {
    const band *first = w->bands;
    float widest = 0;
    for (const band *b = first; b->material; b++) widest = fmaxf(widest, b->to - b->from);
    out->rows = 0;
    out->closed = first->from == 0 && first->to == 0;
    out->columns = out->closed ? f->columns : 3 + (int)(widest / 360 * (float)f->columns);
    out->mirrored = f->sections[0].x > 0 || (first->from > 0 && first->to < 180 && !w->asymmetric);
    out->two_sided = false;
    out->has_uvs = false;
    for (const band *b = first; b->material; b++) {
        add_row(out, materials, f, w, b, 0);
        if (b[1].material) add_rows_between(out, materials, f, w, b);
    }
}

void shapes_add_wrap(mesh *m, const form *f, const wrap *w) {
    grid g;
    shapes_build_wrap(&g, m->materials, f, w);
    mesh_add(m, &g);
}

// A tube while it is being built.
typedef struct {
    grid grid;
    const tube *tube;
    uint32_t surface;
    vec3s heading, side;
} tube_builder;

static vec3s centre_of(sphere s) { return (vec3s){{s.x, s.y, s.z}}; }

// `t` runs from 0 at the first knot to `last` at the last.
static sphere knot_at(const tube *shape, int last, float t) {
    if (!last) return shape->knots[0];
    int i = t >= (float)last ? last - 1 : (int)fmaxf(t, 0);
    const sphere *k = &shape->knots[i], *near[] = {i ? k - 1 : k, k, k + 1, i + 1 < last ? k + 2 : k + 1};
    weights w = curve_weights(t - (float)i, i ? 0.5f : 1, i + 1 < last ? 0.5f : 1);
    return (sphere){.x = BLEND(w, near, x),
                    .y = BLEND(w, near, y),
                    .z = BLEND(w, near, z),
                    .radius = fmaxf(BLEND(w, near, radius), 0)};
}

static void turn_toward(tube_builder *builder, vec3s heading) {
    builder->heading = glms_vec3_normalize(heading);
    builder->side = glms_vec3_normalize(
        glms_vec3_cross(glms_vec3_cross(builder->heading, builder->side), builder->heading));
}

// `latitude` is 0 along the tube, and runs to a right angle either way over its ends.
static void add_ring(tube_builder *builder, sphere k, float latitude, float tone) {
    grid *g = &builder->grid;
    vec3s other = glms_vec3_cross(builder->heading, builder->side);
    vec3s squash = {{builder->tube->squash.x, builder->tube->squash.y, builder->tube->squash.z}},
          axis = glms_vec3_normalize(squash);
    assert(g->rows < MAX_ROWS);
    for (int column = 0; column < g->columns; column++) {
        float angle = 2 * GLM_PIf * (float)column / (float)g->columns, out = k.radius * cosf(latitude);
        vec3s offset = glms_vec3_scale(builder->heading, k.radius * sinf(latitude));
        offset = glms_vec3_muladds(other, out * sinf(angle),
                                   glms_vec3_muladds(builder->side, out * cosf(angle), offset));
        offset = glms_vec3_muladds(squash, -glms_vec3_dot(offset, axis), offset);
        g->points[g->rows][column] =
            (struct grid_point){glms_vec3_add(centre_of(k), offset), grain_at(g, column), tone};
    }
    g->surfaces[g->rows] = builder->surface;
    g->rows++;
}

static void add_tube(mesh *m, const tube *shape) {
    tube_builder builder = {.grid.closed = true,
                            .tube = shape,
                            .surface = m->materials->surfaces[shape->material],
                            .side = {{0.9f, 0.3f, 0.1f}}};
    int last = -1;
    float thickest = 0;
    for (const sphere *k = shape->knots; k < shape->knots + MAX_KNOTS && (k->z != 0 || k->radius != 0); k++) {
        last++;
        thickest = fmaxf(thickest, k->radius);
        builder.grid.mirrored |= k->x != 0;
    }
    builder.grid.columns = thickest < 0.0105f ? 6 : thickest < 0.09f ? 10 : 12;
    int cap_rows = builder.grid.columns / 4 + !last;
    int steps = last;
    if (shape->ribs)
        steps = shape->ribs * 3;
    else if (last > 1)
        steps = last * (thickest < 0.016f ? 2 : 3);
    float tone = 1 - shape->shade, quarter = GLM_PI_2f / (float)cap_rows;

    for (int i = 0; i <= steps; i++) {
        float t = steps ? (float)(last * i) / (float)steps : 0;
        sphere k = knot_at(shape, last, t);
        turn_toward(&builder, last ? glms_vec3_sub(centre_of(knot_at(shape, last, t + 0.05f)),
                                                   centre_of(knot_at(shape, last, t - 0.05f)))
                                   : (vec3s){{0, 0, 1}});
        bool groove = shape->ribs && i % 3 == 0, rounded = k.radius > 0.001f;
        if (groove) k.radius *= 0.86f;
        for (int row = -cap_rows; i == 0 && rounded && row < 0; row++)
            add_ring(&builder, k, quarter * (float)row, tone);
        add_ring(&builder, k, 0, groove ? tone * 0.6f : tone);
        for (int row = 1; i == steps && rounded && row <= cap_rows; row++)
            add_ring(&builder, k, quarter * (float)row, tone);
    }
    mesh_add(m, &builder.grid);
}

void shapes_add_tubes(mesh *m, const tube *tubes) {
    for (const tube *shape = tubes; shape && shape->material; shape++) add_tube(m, shape);
}

uint32_t shapes_write_tubes(const material_set *materials, const tube *tubes) {
    mesh m = {.materials = materials};
    shapes_add_tubes(&m, tubes);
    if (!m.polygons.count) return 0;
    return mesh_write(&m);
}
