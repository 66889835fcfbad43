// Turns the game's GfxObjs and rooms into meshes.
#include "uiproc/scene/shapes.h"

#include <cglm/cglm.h>

#include "uiproc/scene/triangles.h"

// A key is a file's id, under a room's number or the mark of a shell.
static const uint64_t PLACEHOLDER_KEY = 0, SHELL_KEY = 1ull << 32;

static const float FINEST_GRID = 1.0f / 64; // metres, for level 1
static const float ROOM_GRID = 1.7f;        // metres between the vertices that take the light of lamps
static const float WORTHWHILE = 0.75f;      // a level has at most this share of the triangles of the last

// A shape with so few triangles is cheap as it is, and made of thin boards that a grid would lose.
enum { FEW_TRIANGLES = 48 };

// A shape being made, with the triangles of each piece.
typedef struct {
    shape *shape;
    VECTOR(triangle_list) lists;
    float cube_side; // of the grid that its polygons are cut along; 0 for none
} draft;

static size_t piece_for(draft *d, uint32_t surface, bool wraps) {
    for (size_t i = 0; i < d->lists.count; i++)
        if (d->shape->pieces.items[i].surface == surface && d->shape->pieces.items[i].wraps == wraps)
            return i;
    shape_piece *added = vector_extend(&d->shape->pieces, 1);
    *added = (shape_piece){.surface = surface, .wraps = wraps};
    glm_aabb_invalidate(added->bounds);
    vector_push(&d->lists, (triangle_list){0});
    return d->lists.count - 1;
}

static void add_corners(draft *d, size_t index, scene_vertex *corners, size_t count) {
    shape_piece *piece = &d->shape->pieces.items[index];
    triangles_add_polygon(&d->lists.items[index], corners, count, d->cube_side);
    for (size_t i = 0; i < count; i++) {
        glm_vec3_minv(piece->bounds[0], corners[i].position, piece->bounds[0]);
        glm_vec3_maxv(piece->bounds[1], corners[i].position, piece->bounds[1]);
    }
}

// A back face is the same fan wound the other way, so that back-face culling can always be on.
static void add_face(draft *d, const dat_polygon *polygon, bool back) {
    bool own = back && polygon->sides == DAT_OWN_BACK;
    int32_t surface = own ? polygon->neg_surface : polygon->pos_surface;
    if (surface < 0) return;
    size_t piece = piece_for(d, (uint32_t)surface,
                             polygon->flags & (own ? DAT_POLYGON_WRAPS_BACK : DAT_POLYGON_WRAPS_FRONT));
    float outwards = back ? -1 : 1;
    scene_vertex corners[UINT8_MAX];
    size_t count = polygon->corners.count;
    for (size_t i = 0; i < count; i++) {
        const dat_corner *corner = &polygon->corners.items[back && i ? count - i : i];
        dat_vec3 at = corner->vertex->origin, normal = corner->vertex->normal;
        dat_uv uv = own ? corner->neg_uv : corner->pos_uv;
        corners[i] = (scene_vertex){{at.x, at.y, at.z},
                                    {normal.x * outwards, normal.y * outwards, normal.z * outwards},
                                    {uv.u, uv.v}};
    }
    add_corners(d, piece, corners, count);
}

static bool is_drawable(const dat_polygon *polygon) {
    EACH (const dat_corner, corner, polygon->corners) {
        if (!shapes_is_valid_point(corner->vertex->origin)) return false;
    }
    return polygon->corners.count >= 3 && polygon->corners.count <= UINT8_MAX;
}

static void add_polygon(draft *d, const dat_polygon *polygon) {
    if (!is_drawable(polygon)) return;
    add_face(d, polygon, false);
    if (polygon->sides == DAT_SAME_BACK || polygon->sides == DAT_OWN_BACK) add_face(d, polygon, true);
}

static shape *find(shape_cache *cache, uint64_t key) {
    shape *s;
    HASH_FIND(hh, cache->all, &key, sizeof key, s);
    return s;
}

static draft begin(shape_cache *cache, uint64_t key) {
    shape *s = memory_allocate(1, sizeof *s);
    s->key = key;
    HASH_ADD(hh, cache->all, key, sizeof key, s);
    return (draft){.shape = s};
}

static size_t count_triangles(const draft *d) {
    size_t vertices = 0;
    EACH (const triangle_list, list, d->lists) vertices += list->count;
    return vertices / 3;
}

static shape *finish(draft *d, bool simplifies) {
    size_t kept = count_triangles(d);
    simplifies &= kept > FEW_TRIANGLES;
    for (int level = 0; level < SHAPE_LEVELS; level++) {
        if (level && simplifies)
            triangles_simplify(d->lists.items, d->lists.count, ldexpf(FINEST_GRID, level - 1));
        size_t left = count_triangles(d);
        bool is_new = level == 0 || (left && (float)left <= WORTHWHILE * (float)kept);
        if (is_new) kept = left;
        for (size_t i = 0; i < d->lists.count; i++) {
            scene_mesh **levels = d->shape->pieces.items[i].levels;
            levels[level] = is_new ? triangles_mesh(&d->lists.items[i]) : levels[level - 1];
        }
    }
    EACH (triangle_list, list, d->lists) vector_free(list);
    vector_free(&d->lists);
    return d->shape;
}

int shapes_level_within(float metres) {
    int level = 0;
    while (level + 1 < SHAPE_LEVELS && FINEST_GRID * (float)(1 << level) <= metres) level++;
    return level;
}

shape *shapes_get(shape_cache *cache, dat_id id, const dat_gfxobj *mesh) {
    shape *known = find(cache, id);
    if (known) return known;
    draft d = begin(cache, id);
    EACH (const dat_polygon, polygon, mesh->polygons) add_polygon(&d, polygon);
    return finish(&d, cache->simplifies);
}

shape *shapes_get_shell(shape_cache *cache, dat_id id, const dat_gfxobj *mesh) {
    shape *known = find(cache, SHELL_KEY | id);
    if (known) return known;
    draft d = begin(cache, SHELL_KEY | id);
    EACH (const dat_polygon, polygon, mesh->polygons) {
        if (!(polygon->flags & DAT_POLYGON_LACKS_UVS)) add_polygon(&d, polygon);
    }
    return finish(&d, false);
}

static bool is_opening(const dat_shape *room, const dat_polygon *polygon) {
    EACH (const uint16_t, portal, room->portals) {
        if (*portal == polygon->id) return true;
    }
    return polygon->flags & DAT_POLYGON_LACKS_UVS;
}

shape *shapes_get_room(shape_cache *cache, dat_set *set, const dat_env_cell *cell, failure *why) {
    uint64_t key = (uint64_t)cell->shape << 32 | cell->environment;
    shape *made = find(cache, key);
    if (made) return made;
    arena memory = {0};
    const dat_environment *environment = dat_read_environment(set, cell->environment, &memory, why);
    const dat_shape *room = environment ? dat_environment_shape(environment, cell->shape) : NULL;
    if (room) {
        draft d = begin(cache, key);
        d.cube_side = ROOM_GRID;
        EACH (const dat_polygon, polygon, room->polygons) {
            if (!is_opening(room, polygon)) add_polygon(&d, polygon);
        }
        made = finish(&d, false);
    } else if (environment) {
        failure_set(why, "environment 0x%08X has no room %u", cell->environment, cell->shape);
    }
    arena_free(&memory);
    return made;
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

shape *shapes_get_placeholder(shape_cache *cache) {
    shape *known = find(cache, PLACEHOLDER_KEY);
    if (known) return known;
    draft d = begin(cache, PLACEHOLDER_KEY);
    size_t piece = piece_for(&d, 0, false);
    for (size_t ring = 0; ring + 1 < COUNT_OF(FORM); ring++)
        for (int side = 0; side < FORM_SIDES; side++) {
            scene_vertex quad[] = {form_vertex(ring, side), form_vertex(ring, side + 1),
                                   form_vertex(ring + 1, side + 1), form_vertex(ring + 1, side)};
            add_corners(&d, piece, quad, COUNT_OF(quad));
        }
    return finish(&d, false);
}

static void free_levels(shape_piece *piece) {
    for (int level = SHAPE_LEVELS - 1; level >= 0; level--)
        if (level == 0 || piece->levels[level] != piece->levels[level - 1]) free(piece->levels[level]);
}

void shapes_sweep(shape_cache *cache) {
    shape *s = cache->all;
    HASH_CLEAR(hh, cache->all);
    for (shape *next; s; s = next) {
        next = s->hh.next;
        if (s->users) {
            HASH_ADD(hh, cache->all, key, sizeof s->key, s);
            continue;
        }
        EACH (shape_piece, piece, s->pieces) free_levels(piece);
        vector_free(&s->pieces);
        free(s);
    }
}
