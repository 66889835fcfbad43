#include "common/world/terrain.h"

enum { FIRST_WATER_TYPE = 16, LAST_WATER_TYPE = 20 };

static uint16_t word_at(const dat_landblock *land, int i, int j) {
    return land->terrain[i * DAT_LANDBLOCK_SIDE + j];
}

bool terrain_type_is_water(unsigned type) { return type >= FIRST_WATER_TYPE && type <= LAST_WATER_TYPE; }

static bool is_water(uint16_t word) { return terrain_type_is_water(dat_terrain_type(word)); }

double terrain_vertex_height(const world_terrain *t, int i, int j) {
    return t->region->heights[t->land->height[i * DAT_LANDBLOCK_SIDE + j]];
}

bool terrain_splits_northeast(uint32_t block, int i, int j) {
    uint32_t x = (uint32_t)(world_block_x(block) * WORLD_SQUARES + i);
    uint32_t y = (uint32_t)(world_block_y(block) * WORLD_SQUARES + j);
    return (0x0CCAC033u * x * y - 0x421BE3BDu * x + 0x6C1AC587u * y - 0x519B8F25u) >> 31;
}

static world_vec vertex_at(const world_terrain *t, int i, int j) {
    return (world_vec){i * WORLD_SQUARE_SIZE, j * WORLD_SQUARE_SIZE, terrain_vertex_height(t, i, j)};
}

void terrain_triangles(const world_terrain *t, int i, int j, world_vec out[2][3]) {
    world_vec corners[4] = {vertex_at(t, i, j), vertex_at(t, i + 1, j), vertex_at(t, i + 1, j + 1),
                            vertex_at(t, i, j + 1)};
    int first = terrain_splits_northeast(t->block, i, j) ? 0 : 3; // where the diagonal starts
    for (int k = 0; k < 3; k++) {
        out[0][k] = corners[(first + k) % 4];
        out[1][k] = corners[(first + 2 + k) % 4];
    }
}

int terrain_water_corners(const dat_landblock *land, int i, int j) {
    return is_water(word_at(land, i, j)) + is_water(word_at(land, i + 1, j)) +
           is_water(word_at(land, i, j + 1)) + is_water(word_at(land, i + 1, j + 1));
}

bool terrain_is_sea(const dat_landblock *land) {
    for (size_t i = 0; i < DAT_LANDBLOCK_VERTICES; i++)
        if (!is_water(land->terrain[i])) return false;
    return true;
}

static double water_depth(int water_corners, uint16_t nearest) {
    if (water_corners == 0) return 0;
    if (water_corners == 4) return 0.9;
    return is_water(nearest) ? 0.45 : 0.1;
}

double terrain_road_distance(unsigned roads, double x, double y) {
    bool sw = roads & 1, se = roads & 2, nw = roads & 4, ne = roads & 8;
    double to_east = WORLD_SQUARE_SIZE - x, to_north = WORLD_SQUARE_SIZE - y;
    int corners = sw + se + nw + ne;
    if (corners == 0) return INFINITY;
    if (corners == 4) return 0;
    if (corners == 1) return (sw || nw ? x : to_east) + (sw || se ? y : to_north);
    if (corners == 2 && sw == ne) return fabs((sw ? x : to_east) - y);
    double across = INFINITY, along = INFINITY;
    if (sw && se) across = y;
    if (nw && ne) across = to_north;
    if (sw && nw) along = x;
    if (se && ne) along = to_east;
    return across < along ? across : along;
}

// x and y are measured within the square.
static bool is_on_road(const dat_landblock *land, int i, int j, double x, double y) {
    unsigned roads = 0;
    for (int corner = 0; corner < 4; corner++)
        if (dat_terrain_road(word_at(land, i + corner % 2, j + corner / 2))) roads |= 1u << corner;
    return terrain_road_distance(roads, x, y) < WORLD_ROAD_HALF_WIDTH;
}

static int square_of(double coordinate) {
    int square = (int)(coordinate / WORLD_SQUARE_SIZE);
    return square < WORLD_SQUARES ? square : WORLD_SQUARES - 1;
}

world_ground terrain_ground(const world_terrain *t, double x, double y) {
    int i = square_of(x), j = square_of(y);
    x -= i * WORLD_SQUARE_SIZE;
    y -= j * WORLD_SQUARE_SIZE;

    // The triangle's right angle is at a corner of the square, and its two legs give the slopes.
    bool northeast = terrain_splits_northeast(t->block, i, j);
    int east = northeast ? x > y : x + y > WORLD_SQUARE_SIZE;
    int north = northeast ? !east : east;
    double slope_x = (terrain_vertex_height(t, i + 1, j + north) - terrain_vertex_height(t, i, j + north)) /
                     WORLD_SQUARE_SIZE;
    double slope_y = (terrain_vertex_height(t, i + east, j + 1) - terrain_vertex_height(t, i + east, j)) /
                     WORLD_SQUARE_SIZE;
    double rise = slope_x * (x - east * WORLD_SQUARE_SIZE) + slope_y * (y - north * WORLD_SQUARE_SIZE);
    world_vec up = {-slope_x, -slope_y, 1};

    uint16_t nearest = word_at(t->land, i + (2 * x >= WORLD_SQUARE_SIZE), j + (2 * y >= WORLD_SQUARE_SIZE));
    return (world_ground){.z = terrain_vertex_height(t, i + east, j + north) + rise,
                          .normal = vec_scale(up, 1 / vec_length(up)),
                          .water_depth = water_depth(terrain_water_corners(t->land, i, j), nearest),
                          .type = dat_terrain_type(nearest),
                          .on_road = is_on_road(t->land, i, j, x, y)};
}
