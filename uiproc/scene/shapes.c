// Turns the game's GfxObjs into triangles.
#include "uiproc/scene/shapes.h"

#include <cglm/cglm.h>

enum { PLACEHOLDER_ID = 0 };

static shape_piece *piece_for(shape *s, uint32_t surface, bool wraps) {
    EACH (shape_piece, piece, s->pieces) {
        if (piece->surface == surface && piece->wraps == wraps) return piece;
    }
    shape_piece *added = vector_extend(&s->pieces, 1);
    *added = (shape_piece){.surface = surface, .wraps = wraps};
    glm_aabb_invalidate(added->bounds);
    return added;
}

static void add_vertex(shape_piece *piece, scene_vertex vertex) {
    vector_push(&piece->vertices, vertex);
    glm_vec3_minv(piece->bounds[0], vertex.position, piece->bounds[0]);
    glm_vec3_maxv(piece->bounds[1], vertex.position, piece->bounds[1]);
}

// A back face is the same fan wound the other way, so that back-face culling can always be on.
static void add_face(shape *s, const dat_polygon *polygon, bool back) {
    bool own = back && polygon->sides == DAT_OWN_BACK;
    int32_t surface = own ? polygon->neg_surface : polygon->pos_surface;
    if (surface < 0) return;
    shape_piece *piece = piece_for(s, (uint32_t)surface,
                                   polygon->flags & (own ? DAT_POLYGON_WRAPS_BACK : DAT_POLYGON_WRAPS_FRONT));
    float outwards = back ? -1 : 1;
    for (size_t i = 2; i < polygon->corners.count; i++) {
        const size_t triangle[3] = {0, back ? i : i - 1, back ? i - 1 : i};
        for (size_t j = 0; j < 3; j++) {
            const dat_corner *corner = &polygon->corners.items[triangle[j]];
            dat_vec3 at = corner->vertex->origin, normal = corner->vertex->normal;
            dat_uv uv = own ? corner->neg_uv : corner->pos_uv;
            add_vertex(piece, (scene_vertex){{at.x, at.y, at.z},
                                             {normal.x * outwards, normal.y * outwards, normal.z * outwards},
                                             {uv.u, uv.v}});
        }
    }
}

static bool is_drawable(const dat_polygon *polygon) {
    EACH (const dat_corner, corner, polygon->corners) {
        if (!shapes_is_valid_point(corner->vertex->origin)) return false;
    }
    return polygon->corners.count >= 3;
}

// True if the shape is new, and has yet to be given its faces.
static bool find_or_add(shape_cache *cache, dat_id id, shape **out) {
    shape *s;
    HASH_FIND(hh, cache->all, &id, sizeof id, s);
    bool is_new = !s;
    if (is_new) {
        s = memory_allocate(1, sizeof *s);
        s->id = id;
        HASH_ADD(hh, cache->all, id, sizeof id, s);
    }
    s->used = true;
    *out = s;
    return is_new;
}

const shape *shapes_get(shape_cache *cache, dat_id id, const dat_gfxobj *mesh) {
    shape *s;
    if (!find_or_add(cache, id, &s)) return s;
    EACH (const dat_polygon, polygon, mesh->polygons) {
        if (!is_drawable(polygon)) continue;
        add_face(s, polygon, false);
        if (polygon->sides == DAT_SAME_BACK || polygon->sides == DAT_OWN_BACK) add_face(s, polygon, true);
    }
    return s;
}

// A dressmaker's form on its stand: half its width and half its depth at each height.
static const struct {
    float z, x, y;
} FORM[] = {{0.00f, 0.00f, 0.00f},   {0.00f, 0.24f, 0.24f},  {0.03f, 0.23f, 0.23f},   {0.07f, 0.06f, 0.06f},
            {0.14f, 0.025f, 0.025f}, {0.78f, 0.02f, 0.02f},  {0.80f, 0.17f, 0.12f},   {0.92f, 0.18f, 0.125f},
            {1.10f, 0.135f, 0.10f},  {1.28f, 0.18f, 0.125f}, {1.41f, 0.215f, 0.105f}, {1.46f, 0.17f, 0.08f},
            {1.50f, 0.055f, 0.052f}, {1.55f, 0.048f, 0.05f}, {1.59f, 0.072f, 0.08f},  {1.65f, 0.086f, 0.097f},
            {1.71f, 0.084f, 0.096f}, {1.76f, 0.06f, 0.07f},  {1.785f, 0.025f, 0.03f}, {1.79f, 0.00f, 0.00f}};

enum { FORM_SIDES = 24 };

static scene_vertex form_vertex(size_t ring, int side) {
    size_t below = ring ? ring - 1 : ring, above = ring + 1 < COUNT_OF(FORM) ? ring + 1 : ring;
    float angle = 2 * GLM_PIf * (float)side / FORM_SIDES, x = cosf(angle), y = sinf(angle);
    float rise = FORM[above].z - FORM[below].z, flare = FORM[above].x - FORM[below].x;
    return (scene_vertex){{FORM[ring].x * x, FORM[ring].y * y, FORM[ring].z}, {rise * x, rise * y, -flare}};
}

const shape *shapes_get_placeholder(shape_cache *cache) {
    static const struct {
        size_t up;
        int round;
    } quad[] = {{0, 0}, {0, 1}, {1, 1}, {0, 0}, {1, 1}, {1, 0}};
    shape *s;
    if (!find_or_add(cache, PLACEHOLDER_ID, &s)) return s;
    shape_piece *piece = piece_for(s, 0, false);
    for (size_t ring = 0; ring + 1 < COUNT_OF(FORM); ring++)
        for (int side = 0; side < FORM_SIDES; side++)
            for (size_t i = 0; i < COUNT_OF(quad); i++)
                add_vertex(piece, form_vertex(ring + quad[i].up, side + quad[i].round));
    return s;
}

void shapes_sweep(shape_cache *cache) {
    shape *s = cache->all;
    HASH_CLEAR(hh, cache->all);
    for (shape *next; s; s = next) {
        next = s->hh.next;
        if (s->used) {
            s->used = false;
            HASH_ADD(hh, cache->all, id, sizeof s->id, s);
            continue;
        }
        EACH (shape_piece, piece, s->pieces) {
            vector_free(&piece->vertices);
        }
        vector_free(&s->pieces);
        free(s);
    }
}
