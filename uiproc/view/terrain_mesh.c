#include "uiproc/view/terrain_mesh.h"

#include <cglm/cglm.h>

#include "common/world/solids.h"
#include "uiproc/scene/triangles.h"

static const double OVERLAP = 0.004; // metres by which the pieces of a cut square grow, to close their seams

typedef struct {
    const world_terrain *terrain;
    vec3 normals[DAT_LANDBLOCK_SIDE][DAT_LANDBLOCK_SIDE];
    triangle_list triangles;
    uint32_t square; // the one being cut
} builder;

// A vertex may be in the next landblock. Where that is missing, the land is level from the edge on.
static double height_at(world *w, const world_terrain *t, int i, int j) {
    int own_i = (int)glm_clamp((float)i, 0, WORLD_SQUARES),
        own_j = (int)glm_clamp((float)j, 0, WORLD_SQUARES);
    world_ground ground;
    bool outside = own_i != i || own_j != j;
    if (outside && world_ground_at(w, t->block, i * WORLD_SQUARE_SIZE, j * WORLD_SQUARE_SIZE, &ground, NULL))
        return ground.z;
    return terrain_vertex_height(t, own_i, own_j);
}

static void find_normals(builder *b, world *w) {
    for (int i = 0; i < DAT_LANDBLOCK_SIDE; i++) {
        for (int j = 0; j < DAT_LANDBLOCK_SIDE; j++) {
            vec3 normal = {(float)(height_at(w, b->terrain, i - 1, j) - height_at(w, b->terrain, i + 1, j)),
                           (float)(height_at(w, b->terrain, i, j - 1) - height_at(w, b->terrain, i, j + 1)),
                           2 * WORLD_SQUARE_SIZE};
            glm_vec3_normalize_to(normal, b->normals[i][j]);
        }
    }
}

static void add_vertex(builder *b, world_vec at) {
    float x = (float)at.x, y = (float)at.y;
    scene_vertex vertex = {.position = {x, y, (float)at.z},
                           .uv = {x / WORLD_BLOCK_SIZE, 1 - y / WORLD_BLOCK_SIZE}};
    float east = x / WORLD_SQUARE_SIZE, north = y / WORLD_SQUARE_SIZE;
    int i = (int)glm_clamp(east, 0, WORLD_SQUARES - 1), j = (int)glm_clamp(north, 0, WORLD_SQUARES - 1);
    vec3 below, above;
    glm_vec3_lerp(b->normals[i][j], b->normals[i + 1][j], east - (float)i, below);
    glm_vec3_lerp(b->normals[i][j + 1], b->normals[i + 1][j + 1], east - (float)i, above);
    glm_vec3_lerp(below, above, north - (float)j, vertex.normal);
    vector_push(&b->triangles, vertex);
}

// The solid is lowered where there is water, so the height is taken anew.
static void add_grown_corner(builder *b, const world_solid *piece, size_t index) {
    world_vec outwards = vec_sub(piece->corners[index], piece->center);
    world_vec at =
        vec_add(piece->corners[index], vec_scale(outwards, OVERLAP / fmax(vec_length(outwards), OVERLAP)));
    at.z = terrain_ground(b->terrain, fmin(fmax(at.x, 0), WORLD_BLOCK_SIZE),
                          fmin(fmax(at.y, 0), WORLD_BLOCK_SIZE))
               .z;
    add_vertex(b, at);
}

static void add_piece(void *context, const world_solid *piece) {
    builder *b = context;
    if (piece->source != WORLD_FROM_TERRAIN || piece->id != b->square) return;
    for (size_t i = 2; i < piece->corner_count; i++) {
        add_grown_corner(b, piece, 0);
        add_grown_corner(b, piece, i - 1);
        add_grown_corner(b, piece, i);
    }
}

world_box terrain_mesh_square_bounds(const world_terrain *t, int i, int j) {
    world_vec triangles[2][3];
    terrain_triangles(t, i, j, triangles);
    return box_union(box_of_points(triangles[0], 3), box_of_points(triangles[1], 3));
}

// A square in which the world finds no terrain to cut, as in the sea, is drawn whole.
static void add_square(builder *b, world *w, int number, bool cut) {
    int i = number / WORLD_SQUARES, j = number % WORLD_SQUARES;
    size_t before = b->triangles.count;
    b->square = world_block_of(b->terrain->block) + (uint32_t)number + 1;
    if (cut)
        world_visit_solids(w, b->square, box_grown(terrain_mesh_square_bounds(b->terrain, i, j), 1),
                           add_piece, b, NULL);
    if (b->triangles.count > before) return;
    world_vec triangles[2][3];
    terrain_triangles(b->terrain, i, j, triangles);
    for (int corner = 0; corner < 6; corner++) add_vertex(b, triangles[corner / 3][corner % 3]);
}

terrain_mesh terrain_mesh_new(world *w, const world_terrain *t, uint64_t built_on) {
    builder b = {.terrain = t};
    terrain_mesh land = {.bounds = WORLD_EMPTY_BOX};
    find_normals(&b, w);
    for (int number = 0; number < LAND_SQUARES; number++) {
        add_square(&b, w, number, built_on >> number & 1);
        land.starts[number + 1] = (uint32_t)b.triangles.count;
        land.bounds = box_union(
            land.bounds, terrain_mesh_square_bounds(t, number / WORLD_SQUARES, number % WORLD_SQUARES));
    }
    land.mesh = triangles_mesh(&b.triangles);
    vector_free(&b.triangles);
    return land;
}
