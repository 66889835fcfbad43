// Meshes: GfxObjs and their levels of detail.
#include "common/dat/model.h"

#include "common/dat/input.h"

enum { HAS_PHYSICS = 1, HAS_DRAWING = 2, HAS_DEGRADE = 8 };
enum { PLAIN_VERTICES = 1 };
enum { LACKS_FRONT_UVS = 4, LACKS_BACK_UVS = 8 };
enum { PLANE_SIZE = 16, SPHERE_SIZE = 16, MAX_TREE_DEPTH = 2000 };

#define TAG(a, b, c, d) ((a) << 24 | (b) << 16 | (c) << 8 | (d))

static void read_vertex(dat_input *in, dat_vertex *vertex) {
    vertex->id = reader_u16(&in->r);
    size_t uvs = reader_u16(&in->r);
    READ_VALUE(in, vertex->origin);
    READ_VALUE(in, vertex->normal);
    READ_VALUES(in, vertex->uvs, uvs);
}

static const dat_vertex *find_vertex(const dat_gfxobj *mesh, uint32_t id) {
    bool in_place = id < mesh->vertices.count && mesh->vertices.items[id].id == id;
    return in_place ? &mesh->vertices.items[id] : FIND_BY_KEY(mesh->vertices, id);
}

static dat_uv pick_uv(const dat_vertex *vertex, const uint8_t *choices, size_t corner) {
    return choices && choices[corner] < vertex->uvs.count ? vertex->uvs.items[choices[corner]] : (dat_uv){0};
}

static int32_t read_surface_index(dat_input *in, const dat_gfxobj *mesh) {
    int32_t index = reader_i16(&in->r);
    return index >= 0 && (size_t)index < mesh->surfaces.count ? index : -1;
}

// A polygon's corners, as stored.
typedef struct {
    size_t count;
    reader vertex_ids;
    const uint8_t *front_uvs, *back_uvs;
} stored_corners;

static stored_corners read_polygon_fields(dat_input *in, dat_polygon *polygon, const dat_gfxobj *mesh) {
    reader_u16(&in->r); // its key in the trees
    size_t count = reader_u8(&in->r);
    polygon->flags = reader_u8(&in->r);
    polygon->sides = reader_u32(&in->r);
    polygon->pos_surface = read_surface_index(in, mesh);
    polygon->neg_surface = read_surface_index(in, mesh);
    stored_corners stored = {.count = count,
                             .vertex_ids = reader_of(reader_bytes(&in->r, 2 * count), 2 * count)};
    if (!(polygon->flags & LACKS_FRONT_UVS)) stored.front_uvs = reader_bytes(&in->r, count);
    if (polygon->sides == DAT_OWN_BACK && !(polygon->flags & LACKS_BACK_UVS))
        stored.back_uvs = reader_bytes(&in->r, count);
    return in->r.bad ? (stored_corners){0} : stored;
}

// A polygon that names a missing vertex is left without corners.
static void read_polygon(dat_input *in, dat_polygon *polygon, const dat_gfxobj *mesh) {
    stored_corners stored = read_polygon_fields(in, polygon, mesh);
    dat_corner *corners = arena_take(in->memory, stored.count, sizeof *corners);
    for (size_t i = 0; i < stored.count; i++) {
        const dat_vertex *vertex = find_vertex(mesh, reader_u16(&stored.vertex_ids));
        if (!vertex) return;
        corners[i] =
            (dat_corner){vertex, pick_uv(vertex, stored.front_uvs, i), pick_uv(vertex, stored.back_uvs, i)};
    }
    polygon->corners.items = corners;
    polygon->corners.count = stored.count;
}

static int children_of(uint32_t tag) {
    switch (tag) {
    case TAG('P', 'O', 'R', 'T'):
    case TAG('B', 'P', 'I', 'N'):
    case TAG('B', 'P', 'n', 'N'): return 2;
    case TAG('B', 'P', 'I', 'n'):
    case TAG('B', 'P', 'n', 'n'):
    case TAG('B', 'p', 'I', 'N'):
    case TAG('B', 'p', 'n', 'N'): return 1;
    default: return 0;
    }
}

// With a depth buffer every polygon is simply drawn, so the BSP trees are read only to get past them.
static void skip_tree(dat_input *in, bool drawing, int depth) {
    if (depth == MAX_TREE_DEPTH) dat_reject(in, "a BSP tree is deeper than %d levels", MAX_TREE_DEPTH);
    uint32_t tag = reader_u32(&in->r);
    if (tag == TAG('L', 'E', 'A', 'F')) {
        reader_i32(&in->r);
        if (drawing) return;
        reader_bytes(&in->r, sizeof(int32_t) + SPHERE_SIZE);
        dat_skip(in, reader_u32(&in->r), sizeof(uint16_t));
        return;
    }
    reader_bytes(&in->r, PLANE_SIZE);
    for (int children = children_of(tag); children; children--) skip_tree(in, drawing, depth + 1);
    reader_bytes(&in->r, SPHERE_SIZE);
    if (!drawing) return;
    size_t polygons = reader_u32(&in->r);
    size_t portals = tag == TAG('P', 'O', 'R', 'T') ? reader_u32(&in->r) : 0;
    dat_skip(in, polygons + 2 * portals, sizeof(uint16_t));
}

static void decode_gfxobj(dat_input *in, void *out) {
    dat_gfxobj *mesh = out;
    mesh->flags = reader_u32(&in->r);
    READ_VALUES(in, mesh->surfaces, dat_read_compact(in));
    uint32_t vertex_type = reader_u32(&in->r);
    if (vertex_type != PLAIN_VERTICES) dat_reject(in, "its vertices are of the unknown type %u", vertex_type);
    READ_LIST(in, mesh->vertices, reader_u32(&in->r), read_vertex);
    SORT_BY_KEY(mesh->vertices);
    if (mesh->flags & HAS_PHYSICS) {
        for (uint32_t left = dat_read_compact(in); left && !in->r.bad; left--)
            read_polygon_fields(in, &(dat_polygon){0}, mesh);
        skip_tree(in, false, 0);
    }
    READ_VALUE(in, mesh->sort_center);
    if (mesh->flags & HAS_DRAWING) {
        READ_LIST(in, mesh->polygons, dat_read_compact(in), read_polygon, mesh);
        skip_tree(in, true, 0);
    }
    if (mesh->flags & HAS_DEGRADE) mesh->degrade = reader_u32(&in->r);
}

static void decode_degrade(dat_input *in, void *out) {
    READ_VALUES(in, *(dat_degrade *)out, reader_u32(&in->r));
}

const dat_format dat_gfxobj_format = {"GfxObj", IDS_WITH_TOP_BYTE(0x01), sizeof(dat_gfxobj), decode_gfxobj};
const dat_format dat_degrade_format = {"GfxObjDegradeInfo", IDS_WITH_TOP_BYTE(0x11), sizeof(dat_degrade),
                                       decode_degrade};

const dat_gfxobj *dat_get_gfxobj(dat_set *set, dat_id id, failure *why) {
    return dat_set_decoded(set, &dat_gfxobj_format, id, why);
}

const dat_degrade *dat_get_degrade(dat_set *set, dat_id id, failure *why) {
    return dat_set_decoded(set, &dat_degrade_format, id, why);
}

// Chooses the mesh as retail's CPhysicsPart::LoadGfxObjArray does.
dat_id dat_nearest_mesh(dat_set *set, dat_id gfxobj) {
    const dat_gfxobj *mesh = dat_get_gfxobj(set, gfxobj, NULL);
    const dat_degrade *levels = mesh ? dat_get_degrade(set, mesh->degrade, NULL) : NULL;
    if (!levels || !levels->count) return gfxobj;
    dat_id nearest = levels->items[0].gfxobj;
    return !nearest || dat_get_gfxobj(set, nearest, NULL) ? nearest : gfxobj;
}
