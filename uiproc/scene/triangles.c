#include "uiproc/scene/triangles.h"

#include <cglm/cglm.h>

// Numbers the distinct values among some keys, from 0, in order of appearance.
typedef struct {
    uint32_t *slots; // a hash table of those numbers, plus one
    size_t slot_count, key_size;
    uint8_t *keys;
    uint32_t count;
} numbering;

static numbering numbering_new(size_t most, size_t key_size) {
    return (numbering){.slots = memory_allocate(2 * most + 1, sizeof(uint32_t)),
                       .slot_count = 2 * most + 1,
                       .key_size = key_size,
                       .keys = memory_resize(NULL, most + 1, key_size)};
}

static uint32_t number_of(numbering *n, const void *key) {
    uint32_t words[3]; // every key starts with a point
    memcpy(words, key, sizeof words);
    uint64_t hash = 0;
    for (size_t i = 0; i < COUNT_OF(words); i++) hash = (hash + words[i]) * 0x9E3779B97F4A7C15;
    size_t at = (hash >> 32) * n->slot_count >> 32;
    while (n->slots[at] && memcmp(n->keys + (n->slots[at] - 1) * n->key_size, key, n->key_size) != 0)
        at = at + 1 == n->slot_count ? 0 : at + 1;
    if (!n->slots[at]) {
        memcpy(n->keys + n->count * n->key_size, key, n->key_size);
        n->count++;
        n->slots[at] = n->count;
    }
    return n->slots[at] - 1;
}

static void numbering_free(numbering *n) {
    free(n->slots);
    free(n->keys);
}

scene_mesh *triangles_mesh(const triangle_list *triangles) {
    if (!triangles->count) return NULL;
    numbering vertices = numbering_new(triangles->count, sizeof(scene_vertex));
    uint32_t *indices = memory_resize(NULL, triangles->count, sizeof *indices);
    for (size_t i = 0; i < triangles->count; i++) indices[i] = number_of(&vertices, &triangles->items[i]);

    size_t vertex_bytes = vertices.count * sizeof(scene_vertex),
           index_bytes = triangles->count * sizeof *indices;
    scene_mesh *mesh = memory_resize(NULL, 1, sizeof *mesh + vertex_bytes + index_bytes);
    mesh->serial = draw_image_next_serial();
    mesh->vertex_count = vertices.count;
    mesh->index_count = (uint32_t)triangles->count;
    memcpy(mesh->vertices, vertices.keys, vertex_bytes);
    mesh->indices = memcpy(mesh->vertices + vertices.count, indices, index_bytes);
    free(indices);
    numbering_free(&vertices);
    return mesh;
}

enum { MOST_CUTS = 10 }; // in a row, so a polygon of any size has at most 1,024 pieces

static const float SLIVER = 0.05f; // of a cube's side

// The plane of the grid that is nearest to halving the polygon's longest side. False when none crosses it.
static bool find_cut(const scene_vertex *corners, size_t count, float side, int *axis, float *at) {
    float most = -1;
    for (int a = 0; a < 3; a++) {
        float low = INFINITY, high = -INFINITY;
        for (size_t i = 0; i < count; i++) {
            low = fminf(low, corners[i].position[a]);
            high = fmaxf(high, corners[i].position[a]);
        }
        float first = ceilf(low / side + SLIVER), last = floorf(high / side - SLIVER);
        if (last - first <= most) continue;
        most = last - first;
        *axis = a;
        *at = floorf((first + last) / 2) * side;
    }
    return most >= 0;
}

// `from` is the end below the plane, so that an edge's two polygons get the same point.
static scene_vertex crossing(scene_vertex from, scene_vertex to, int axis, float at) {
    float share = (at - from.position[axis]) / (to.position[axis] - from.position[axis]);
    scene_vertex made;
    glm_vec3_lerp(from.position, to.position, share, made.position);
    glm_vec3_lerp(from.normal, to.normal, share, made.normal);
    glm_vec2_lerp(from.uv, to.uv, share, made.uv);
    made.position[axis] = at;
    return made;
}

static void add_pieces(triangle_list *to, const scene_vertex *corners, size_t count, float side,
                       int cuts_left) {
    int axis = 0;
    float at = 0;
    if (!cuts_left || !find_cut(corners, count, side, &axis, &at)) {
        for (size_t i = 2; i < count; i++) {
            vector_push(to, corners[0]);
            vector_push(to, corners[i - 1]);
            vector_push(to, corners[i]);
        }
        return;
    }
    VECTOR(scene_vertex) halves[2] = {0}; // below the plane, and above
    for (size_t i = 0; i < count; i++) {
        scene_vertex own = corners[i], next = corners[(i + 1) % count];
        float height = own.position[axis] - at, next_height = next.position[axis] - at;
        if (height <= 0) vector_push(&halves[0], own);
        if (height >= 0) vector_push(&halves[1], own);
        if (height * next_height >= 0) continue;
        scene_vertex between = height < 0 ? crossing(own, next, axis, at) : crossing(next, own, axis, at);
        vector_push(&halves[0], between);
        vector_push(&halves[1], between);
    }
    for (size_t i = 0; i < COUNT_OF(halves); i++) {
        add_pieces(to, halves[i].items, halves[i].count, side, cuts_left - 1);
        vector_free(&halves[i]);
    }
}

void triangles_add_polygon(triangle_list *to, const scene_vertex *corners, size_t count, float cube_side) {
    add_pieces(to, corners, count, cube_side, cube_side > 0 ? MOST_CUTS : 0);
}

static uint32_t cube_of(numbering *cubes, const scene_vertex *vertex, float side) {
    int32_t key[3];
    for (int axis = 0; axis < 3; axis++) key[axis] = (int32_t)floorf(vertex->position[axis] / side);
    return number_of(cubes, key);
}

// `cubes` has the cube of each vertex, and `sums` each cube's total position and count.
static void collapse(triangle_list *list, const uint32_t *cubes, vec4 *sums) {
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i += 3) {
        const uint32_t *own = &cubes[i];
        if (own[0] == own[1] || own[1] == own[2] || own[2] == own[0]) continue;
        for (size_t corner = 0; corner < 3; corner++) {
            list->items[kept] = list->items[i + corner];
            glm_vec3_divs(sums[own[corner]], sums[own[corner]][3], list->items[kept].position);
            kept++;
        }
    }
    list->count = kept;
}

void triangles_simplify(triangle_list *lists, size_t count, float cube_side) {
    size_t total = 0;
    for (size_t i = 0; i < count; i++) total += lists[i].count;
    numbering grid = numbering_new(total, sizeof(int32_t[3]));
    uint32_t *cubes = memory_allocate(total + 1, sizeof *cubes), *next = cubes;
    vec4 *sums = memory_allocate(total + 1, sizeof *sums);
    for (size_t i = 0; i < count; i++) {
        EACH (scene_vertex, vertex, lists[i]) {
            *next = cube_of(&grid, vertex, cube_side);
            glm_vec3_add(sums[*next], vertex->position, sums[*next]);
            sums[*next][3]++;
            next++;
        }
    }
    next = cubes;
    for (size_t i = 0; i < count; i++) {
        size_t before = lists[i].count;
        collapse(&lists[i], next, sums);
        next += before;
    }
    free(sums);
    free(cubes);
    numbering_free(&grid);
}

scene_mesh *triangles_square(void) {
    static const float corners[][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    scene_vertex vertices[COUNT_OF(corners)];
    for (size_t i = 0; i < COUNT_OF(corners); i++)
        vertices[i] = (scene_vertex){.position = {2 * corners[i][0] - 1, 2 * corners[i][1] - 1, 0},
                                     .uv = {corners[i][0], corners[i][1]}};
    return triangles_mesh(&(triangle_list){.items = vertices, .count = COUNT_OF(vertices)});
}
