#include "common/dat/polygons.h"

enum { PLAIN_VERTICES = 1, LACKS_BACK_UVS = 8, MAX_TREE_DEPTH = 2000 };
enum { POSITIVE_CHILD = 1, NEGATIVE_CHILD = 2 };

#define TAG(a, b, c, d) ((a) << 24 | (b) << 16 | (c) << 8 | (d))

static void read_vertex(dat_input *in, dat_vertex *vertex) {
    vertex->id = reader_u16(&in->r);
    size_t uvs = reader_u16(&in->r);
    READ_VALUE(in, vertex->origin);
    READ_VALUE(in, vertex->normal);
    READ_VALUES(in, vertex->uvs, uvs);
}

void dat_read_vertices(dat_input *in, dat_vertices *out) {
    uint32_t type = reader_u32(&in->r);
    if (type != PLAIN_VERTICES) dat_reject(in, "its vertices are of the unknown type %u", type);
    READ_LIST(in, *out, reader_u32(&in->r), read_vertex);
    SORT_BY_KEY(*out);
}

static const dat_vertex *find_vertex(const dat_vertices *vertices, uint32_t id) {
    bool in_place = id < vertices->count && vertices->items[id].id == id;
    return in_place ? &vertices->items[id] : FIND_BY_KEY(*vertices, id);
}

static dat_uv pick_uv(const dat_vertex *vertex, const uint8_t *choices, size_t corner) {
    return choices && choices[corner] < vertex->uvs.count ? vertex->uvs.items[choices[corner]] : (dat_uv){0};
}

static int32_t read_surface_index(dat_input *in, size_t surface_count) {
    int32_t index = reader_i16(&in->r);
    return index >= 0 && (size_t)index < surface_count ? index : -1;
}

static void read_polygon(dat_input *in, dat_polygon *polygon, const dat_vertices *vertices,
                         size_t surface_count) {
    polygon->id = reader_u16(&in->r);
    size_t count = reader_u8(&in->r);
    polygon->flags = reader_u8(&in->r);
    polygon->sides = reader_u32(&in->r);
    polygon->pos_surface = read_surface_index(in, surface_count);
    polygon->neg_surface = read_surface_index(in, surface_count);
    reader vertex_ids = reader_of(reader_bytes(&in->r, 2 * count), 2 * count);
    bool has_back_uvs = polygon->sides == DAT_OWN_BACK && !(polygon->flags & LACKS_BACK_UVS);
    const uint8_t *front_uvs = polygon->flags & DAT_POLYGON_LACKS_UVS ? NULL : reader_bytes(&in->r, count);
    const uint8_t *back_uvs = has_back_uvs ? reader_bytes(&in->r, count) : NULL;
    if (in->r.bad) return;

    dat_corner *corners = arena_take(in->memory, count, sizeof *corners);
    for (size_t i = 0; i < count; i++) {
        const dat_vertex *vertex = find_vertex(vertices, reader_u16(&vertex_ids));
        if (!vertex) return;
        corners[i] = (dat_corner){vertex, pick_uv(vertex, front_uvs, i), pick_uv(vertex, back_uvs, i)};
    }
    polygon->corners.items = corners;
    polygon->corners.count = count;
}

void dat_read_polygons(dat_input *in, dat_polygons *out, size_t count, const dat_vertices *vertices,
                       size_t surface_count) {
    READ_LIST(in, *out, count, read_polygon, vertices, surface_count);
}

static int children_of(uint32_t tag) {
    switch (tag) {
    case TAG('P', 'O', 'R', 'T'):
    case TAG('B', 'P', 'I', 'N'):
    case TAG('B', 'P', 'n', 'N'): return POSITIVE_CHILD | NEGATIVE_CHILD;
    case TAG('B', 'P', 'I', 'n'):
    case TAG('B', 'P', 'n', 'n'): return POSITIVE_CHILD;
    case TAG('B', 'p', 'I', 'N'):
    case TAG('B', 'p', 'n', 'N'): return NEGATIVE_CHILD;
    default: return 0;
    }
}

static dat_sphere skip_leaf(dat_input *in, dat_tree_kind kind) {
    dat_sphere sphere = {0};
    reader_i32(&in->r); // its index
    if (kind != DAT_PHYSICS_TREE) return sphere;
    reader_i32(&in->r); // whether it is solid
    READ_VALUE(in, sphere);
    dat_skip(in, reader_u32(&in->r), sizeof(uint16_t));
    return sphere;
}

static dat_sphere skip_node(dat_input *in, dat_tree_kind kind, int depth) {
    if (depth == MAX_TREE_DEPTH) dat_reject(in, "a BSP tree is deeper than %d levels", MAX_TREE_DEPTH);
    uint32_t tag = reader_u32(&in->r);
    if (tag == TAG('L', 'E', 'A', 'F')) return skip_leaf(in, kind);
    dat_skip(in, 1, sizeof(dat_plane));
    if (children_of(tag) & POSITIVE_CHILD) skip_node(in, kind, depth + 1);
    if (children_of(tag) & NEGATIVE_CHILD) skip_node(in, kind, depth + 1);
    dat_sphere sphere = {0};
    if (kind != DAT_CELL_TREE) READ_VALUE(in, sphere);
    if (kind != DAT_DRAWING_TREE) return sphere;
    size_t polygons = reader_u32(&in->r);
    size_t portals = tag == TAG('P', 'O', 'R', 'T') ? reader_u32(&in->r) : 0;
    dat_skip(in, polygons + 2 * portals, sizeof(uint16_t));
    return sphere;
}

dat_sphere dat_skip_tree(dat_input *in, dat_tree_kind kind) { return skip_node(in, kind, 0); }

// A positive child is stored right after its parent's plane, so the chain is the start of the tree.
static size_t copy_chain(reader tree, dat_plane *out) {
    size_t count = 0;
    for (bool more = true; more; count++) {
        uint32_t tag = reader_u32(&tree);
        const uint8_t *plane = reader_bytes(&tree, sizeof *out);
        if (tag == TAG('L', 'E', 'A', 'F') || !plane) break;
        if (out) memcpy(&out[count], plane, sizeof *out);
        more = children_of(tag) & POSITIVE_CHILD;
    }
    return count;
}

const dat_plane *dat_read_hull(dat_input *in, size_t *count) {
    reader tree = in->r;
    dat_plane *planes = dat_reserve(in, copy_chain(tree, NULL), sizeof *planes, count);
    copy_chain(tree, planes);
    dat_skip_tree(in, DAT_CELL_TREE);
    return planes;
}
