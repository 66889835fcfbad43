// Builds and encodes BSP trees. Tags are spelt backwards, as they lie on disk.
#include "scripts/sample_data/writer/trees.h"

#include <assert.h>

#include "scripts/sample_data/writer/encode.h"

#define ON_PLANE 0.001f
enum { MAX_PIECE_CORNERS = 32, UNLISTED = -1, FRONT = 1, BACK = 2, CANDIDATES = 8 };

// What is left of a facet after the planes above a node have cut it.
typedef struct {
    facet_plane plane;
    int key;    // among the physics polygons
    bool spent; // its plane has divided the space already
    size_t count;
    vec3s corners[MAX_PIECE_CORNERS];
} piece;

typedef VECTOR(piece) piece_list;
typedef VECTOR(facet_plane) plane_list;

typedef struct {
    buffer *out;
    uint32_t leaves;
} builder;

static void put_plane(buffer *b, facet_plane p) { ENCODE_F32S(b, p.normal.x, p.normal.y, p.normal.z, p.d); }
static void put_ball(buffer *b, ball s) { ENCODE_F32S(b, s.center.x, s.center.y, s.center.z, s.radius); }

static piece piece_of(const facet *f, int key) {
    piece whole = {.plane = facet_plane_of(f), .key = key, .count = f->count};
    for (size_t i = 0; i < f->count; i++) whole.corners[i] = f->corners[i].at;
    return whole;
}

// FRONT, BACK, both, or neither for a piece that lies in the plane.
static int sides_of(const piece *p, facet_plane plane) {
    int sides = 0;
    for (size_t i = 0; i < p->count; i++) {
        float distance = facet_plane_distance(plane, p->corners[i]);
        if (fabsf(distance) > ON_PLANE) sides |= distance > 0 ? FRONT : BACK;
    }
    return sides;
}

static void add_corner(piece *p, vec3s corner) {
    assert(p->count < MAX_PIECE_CORNERS);
    p->corners[p->count] = corner;
    p->count++;
}

// The part in front of the plane when `sign` is 1, and behind it when -1.
static piece clipped(const piece *p, facet_plane plane, float sign) {
    piece part = {.plane = p->plane, .key = p->key, .spent = p->spent};
    for (size_t i = 0; i < p->count; i++) {
        vec3s from = p->corners[i], to = p->corners[(i + 1) % p->count];
        float a = sign * facet_plane_distance(plane, from), b = sign * facet_plane_distance(plane, to);
        if (a >= -ON_PLANE) add_corner(&part, from);
        if (fminf(a, b) < -ON_PLANE && fmaxf(a, b) > ON_PLANE)
            add_corner(&part, glms_vec3_lerp(from, to, a / (a - b)));
    }
    return part;
}

// A piece in the plane goes to the side where its matter is.
static void divide(const piece_list *pieces, facet_plane plane, piece_list *front, piece_list *back) {
    EACH (const piece, p, *pieces) {
        int sides = sides_of(p, plane);
        if (sides & FRONT) vector_push(front, clipped(p, plane, 1));
        if (sides & BACK) vector_push(back, clipped(p, plane, -1));
        if (sides) continue;
        piece flat = *p;
        bool agrees = glms_vec3_dot(p->plane.normal, plane.normal) > 0;
        flat.spent = flat.spent || agrees;
        vector_push(agrees ? back : front, flat);
    }
}

// Of the first few unspent pieces, the one whose plane cuts the fewest others; NULL when all are spent.
static const piece *best_divider(const piece_list *pieces) {
    const piece *best = NULL;
    size_t fewest = SIZE_MAX, tried = 0;
    EACH (const piece, p, *pieces) {
        if (p->spent || tried == CANDIDATES) continue;
        tried++;
        size_t cuts = 0;
        EACH (const piece, other, *pieces) cuts += sides_of(other, p->plane) == (FRONT | BACK);
        if (cuts >= fewest) continue;
        fewest = cuts;
        best = p;
    }
    return best;
}

static ball bounds_of(const piece_list *pieces) {
    if (!pieces->count) return (ball){0};
    vec3s low = pieces->items[0].corners[0], high = low;
    EACH (const piece, p, *pieces) {
        for (size_t i = 0; i < p->count; i++) {
            low = glms_vec3_minv(low, p->corners[i]);
            high = glms_vec3_maxv(high, p->corners[i]);
        }
    }
    return (ball){glms_vec3_center(low, high), glms_vec3_distance(low, high) / 2 + ON_PLANE};
}

static void put_leaf(builder *t, const piece_list *pieces, bool solid) {
    buffer_add(t->out, "FAEL", 4);
    ENCODE_U32S(t->out, t->leaves, solid);
    t->leaves++;
    put_ball(t->out, bounds_of(pieces));
    counted_buffer keys = {0};
    EACH (const piece, p, *pieces)
        if (p->key != UNLISTED) buffer_add_u16(counted_buffer_next(&keys), (uint16_t)p->key);
    encode_list(t->out, &keys);
}

// The planes of `exits` divide first, and leave open air behind them.
static void put_node(builder *t, const piece_list *pieces, bool behind, const facet_plane *exits,
                     size_t exit_count) {
    const piece *divider = best_divider(pieces);
    if (!divider) {
        put_leaf(t, pieces, behind);
        return;
    }
    facet_plane plane = exit_count ? *exits : divider->plane;
    piece_list front = {0}, back = {0};
    divide(pieces, plane, &front, &back);
    buffer_add(t->out, "NnPB", 4);
    put_plane(t->out, plane);
    if (exit_count) {
        put_node(t, &front, false, exits + 1, exit_count - 1);
        put_leaf(t, &back, false);
    } else {
        put_node(t, &front, false, NULL, 0);
        put_node(t, &back, true, NULL, 0);
    }
    put_ball(t->out, bounds_of(pieces));
    vector_free(&front);
    vector_free(&back);
}

static void add_new_plane(plane_list *planes, facet_plane plane) {
    EACH (const facet_plane, known, *planes)
        if (glms_vec3_dot(known->normal, plane.normal) > 0.99999f && fabsf(known->d - plane.d) < ON_PLANE)
            return;
    vector_push(planes, plane);
}

static void encode_physics(buffer *b, const facet_list *list, bool room) {
    piece_list pieces = {0};
    plane_list exits = {0};
    int key = 0;
    EACH (const facet, f, *list) {
        if (f->roles & FACET_SOLID) {
            vector_push(&pieces, piece_of(f, key));
            key++;
        } else if (f->roles & FACET_OPENING && room) {
            add_new_plane(&exits, facet_plane_of(f));
        } else if (f->roles & FACET_OPENING) {
            vector_push(&pieces, piece_of(f, UNLISTED));
        }
    }
    put_node(&(builder){.out = b}, &pieces, false, exits.items, exits.count);
    vector_free(&pieces);
    vector_free(&exits);
}

void trees_encode_model_physics(buffer *b, const facet_list *list) { encode_physics(b, list, false); }
void trees_encode_room_physics(buffer *b, const facet_list *list) { encode_physics(b, list, true); }

static bool all_in_front(const facet_list *list, facet_plane plane) {
    EACH (const facet, f, *list) {
        for (size_t i = 0; i < f->count; i++)
            if (facet_plane_distance(plane, f->corners[i].at) < -ON_PLANE) return false;
    }
    return true;
}

void trees_encode_hull(buffer *b, const facet_list *list) {
    plane_list hull = {0};
    EACH (const facet, f, *list) {
        facet_plane plane = facet_plane_of(f);
        if (all_in_front(list, plane)) add_new_plane(&hull, plane);
    }
    EACH (const facet_plane, plane, hull) {
        buffer_add(b, "nnPB", 4);
        put_plane(b, *plane);
    }
    buffer_add(b, "FAEL", 4);
    buffer_add_u32(b, 0);
    vector_free(&hull);
}

void trees_encode_drawing(buffer *b, size_t count, ball bounds) {
    buffer_add(b, "LOPB", 4);
    put_plane(b, (facet_plane){.normal = {{0, 0, 1}}});
    put_ball(b, bounds);
    buffer_add_u32(b, (uint32_t)count);
    for (size_t key = 0; key < count; key++) buffer_add_u16(b, (uint16_t)key);
}
