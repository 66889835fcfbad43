// Wraps and strands.
#include "scripts/sample_data/people/shapes.h"

#include <assert.h>

static int sections_in(const form *f) {
    int count = 1;
    while (count < MOST_SECTIONS && f->sections[count].z > f->sections[count - 1].z) count++;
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
    weights w = curve_weights(within_unit((z - s->z) / gap), gap / (near[2]->z - near[0]->z),
                              gap / (near[3]->z - s->z));
    return (section){z,
                     BLEND(w, near, x),
                     BLEND(w, near, y),
                     BLEND(w, near, side),
                     BLEND(w, near, front),
                     BLEND(w, near, back)};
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

static vec3s point_round(const form *f, const slice *s, float angle, float ease) {
    vec3s outward = {{sinf(glm_rad(angle)), cosf(glm_rad(angle)), 0}};
    if (ease <= 0) return point_of(f, &s->at, outward, 1 + ease);
    vec3s slope = glms_vec3_sub(point_of(f, &s->over, outward, 1), point_of(f, &s->under, outward, 1));
    vec3s normal = {{outward.x, outward.y, -glms_vec3_dot(slope, outward) / slope.z}};
    return glms_vec3_muladds(glms_vec3_normalize(normal), ease, point_of(f, &s->at, outward, 1));
}

vec3s point_on(const form *f, float z, float angle, float ease) {
    slice s = slice_at(f, z);
    return point_round(f, &s, angle, ease);
}

// Grain runs there and back, so that a closed sheet has no seam.
static float grain_at(const sheet *s, int column) { return fabsf(2 * (float)column / (float)s->columns - 1); }

static void add_row(sheet *s, const studio *st, const form *f, const wrap *w, const course *c, float t) {
    const course *next = t > 0 ? c + 1 : c;
    slice outline = slice_at(f, between(c->z, next->z, t));
    float from = s->closed ? -360 : between(c->from, next->from, t),
          to = s->closed ? 0 : between(c->to, next->to, t);
    float pleats = between(c->pleats, next->pleats, t), tone = 1 - between(c->shade, next->shade, t);
    assert(s->rows < MOST_ROWS);
    for (int column = 0; column < s->columns; column++) {
        float angle = between(to, from, (float)column / (float)(s->columns - !s->closed)),
              fold = column % 2 ? pleats : 0;
        vec3s at = point_round(f, &outline, angle, between(c->ease, next->ease, t) + fold);
        at.z += w->tilt * at.y;
        s->spots[s->rows][column] = (struct spot){at, grain_at(s, column), tone - (pleats - fold) * 20};
    }
    s->surfaces[s->rows++] = st->surfaces[c->paint];
}

// Rows between a course and the next: at each of the form's sections, and more where those are far apart.
static void add_rows_between(sheet *s, const studio *st, const form *f, const wrap *w, const course *c) {
    const float least = 0.004f;
    const section *stop = f->sections, *end = stop + sections_in(f);
    for (float z = c->z;;) {
        while (stop < end && stop->z < z + least) stop++;
        float left = (stop < end ? fminf(stop->z, c[1].z) : c[1].z) - z;
        z += left / fmaxf(ceilf(left / f->step), 1);
        if (z > c[1].z - least) return;
        add_row(s, st, f, w, c, (z - c->z) / (c[1].z - c->z));
    }
}

void shape_wrap(sheet *out, const studio *s, const form *f, const wrap *w) {
    const course *first = w->courses;
    float widest = 0;
    for (const course *c = first; c->paint; c++) widest = fmaxf(widest, c->to - c->from);
    out->rows = 0;
    out->closed = first->from == 0 && first->to == 0;
    out->columns = out->closed ? f->columns : 3 + (int)(widest / 360 * (float)f->columns);
    out->mirrored = f->sections[0].x > 0 || (first->from > 0 && first->to < 180 && !w->lopsided);
    out->two_sided = out->pictured = false;
    for (const course *c = first; c->paint; c++) {
        add_row(out, s, f, w, c, 0);
        if (c[1].paint) add_rows_between(out, s, f, w, c);
    }
}

void add_wrap(mesh *m, const form *f, const wrap *w) {
    sheet s;
    shape_wrap(&s, m->studio, f, w);
    mesh_add(m, &s);
}

// A strand while it is being laid.
typedef struct {
    sheet sheet;
    const strand *strand;
    uint32_t surface;
    vec3s heading, side;
} laying;

static vec3s centre_of(ball b) { return (vec3s){{b.x, b.y, b.z}}; }

// `t` runs from 0 at the first knot to `last` at the last.
static ball knot_at(const strand *s, int last, float t) {
    if (!last) return s->knots[0];
    int i = t >= (float)last ? last - 1 : (int)fmaxf(t, 0);
    const ball *k = &s->knots[i], *near[] = {i ? k - 1 : k, k, k + 1, i + 1 < last ? k + 2 : k + 1};
    weights w = curve_weights(t - (float)i, i ? 0.5f : 1, i + 1 < last ? 0.5f : 1);
    return (ball){BLEND(w, near, x), BLEND(w, near, y), BLEND(w, near, z), fmaxf(BLEND(w, near, radius), 0)};
}

static void turn_toward(laying *l, vec3s heading) {
    l->heading = glms_vec3_normalize(heading);
    l->side = glms_vec3_normalize(glms_vec3_cross(glms_vec3_cross(l->heading, l->side), l->heading));
}

// `latitude` is 0 along the tube, and runs to a right angle either way over its ends.
static void add_ring(laying *l, ball k, float latitude, float tone) {
    sheet *s = &l->sheet;
    vec3s other = glms_vec3_cross(l->heading, l->side);
    vec3s squash = {{l->strand->squash.x, l->strand->squash.y, l->strand->squash.z}},
          axis = glms_vec3_normalize(squash);
    assert(s->rows < MOST_ROWS);
    for (int column = 0; column < s->columns; column++) {
        float angle = 2 * GLM_PIf * (float)column / (float)s->columns, out = k.radius * cosf(latitude);
        vec3s offset = glms_vec3_scale(l->heading, k.radius * sinf(latitude));
        offset = glms_vec3_muladds(other, out * sinf(angle),
                                   glms_vec3_muladds(l->side, out * cosf(angle), offset));
        offset = glms_vec3_muladds(squash, -glms_vec3_dot(offset, axis), offset);
        s->spots[s->rows][column] =
            (struct spot){glms_vec3_add(centre_of(k), offset), grain_at(s, column), tone};
    }
    s->surfaces[s->rows++] = l->surface;
}

static void add_strand(mesh *m, const strand *s) {
    laying l = {.sheet.closed = true,
                .strand = s,
                .surface = m->studio->surfaces[s->paint],
                .side = {{0.9f, 0.3f, 0.1f}}};
    int last = -1;
    float thickest = 0;
    for (const ball *k = s->knots; k < s->knots + MOST_KNOTS && (k->z != 0 || k->radius != 0); k++, last++) {
        thickest = fmaxf(thickest, k->radius);
        l.sheet.mirrored |= k->x != 0;
    }
    l.sheet.columns = thickest < 0.0105f ? 6 : thickest < 0.09f ? 10 : 12;
    int cap_rows = l.sheet.columns / 4 + !last, steps = s->ribs    ? s->ribs * 3
                                                        : last > 1 ? last * (thickest < 0.016f ? 2 : 3)
                                                                   : last;
    float tone = 1 - s->shade, quarter = GLM_PI_2f / (float)cap_rows;

    for (int i = 0; i <= steps; i++) {
        float t = steps ? (float)(last * i) / (float)steps : 0;
        ball k = knot_at(s, last, t);
        turn_toward(&l, last ? glms_vec3_sub(centre_of(knot_at(s, last, t + 0.05f)),
                                             centre_of(knot_at(s, last, t - 0.05f)))
                             : (vec3s){{0, 0, 1}});
        bool groove = s->ribs && i % 3 == 0, rounded = k.radius > 0.001f;
        if (groove) k.radius *= 0.86f;
        for (int row = -cap_rows; i == 0 && rounded && row < 0; row++)
            add_ring(&l, k, quarter * (float)row, tone);
        add_ring(&l, k, 0, groove ? tone * 0.6f : tone);
        for (int row = 1; i == steps && rounded && row <= cap_rows; row++)
            add_ring(&l, k, quarter * (float)row, tone);
    }
    mesh_add(m, &l.sheet);
}

void add_strands(mesh *m, const strand *strands) {
    for (const strand *s = strands; s && s->paint; s++) add_strand(m, s);
}

uint32_t strands_keep(const studio *st, const strand *strands) {
    mesh m = {.studio = st};
    add_strands(&m, strands);
    return m.polygons.count ? mesh_keep(&m) : 0;
}
