// The land of one landblock: its heights, water and roads. Pure functions of the decoded files.
#pragma once

#include "common/dat/region.h"
#include "common/world/position.h"

// A floor is walkable when the z of its normal is at least this: a slope of 48.4 degrees.
#define WORLD_WALKABLE_NORMAL_Z 0.66417

typedef struct {
    uint32_t block;
    const dat_landblock *land;
    const dat_region *region;
} world_terrain;

// Vertices run from 0 to 8 and squares from 0 to 7; i is east and j north.
double terrain_vertex_height(const world_terrain *t, int i, int j);

// Whether a square is cut from south-west to north-east, rather than from north-west to south-east.
bool terrain_splits_northeast(uint32_t block, int i, int j);

// A square's two triangles, counter-clockwise from above.
void terrain_triangles(const world_terrain *t, int i, int j, world_vec out[2][3]);

enum { WORLD_ROAD_HALF_WIDTH = 5 };

// How far a point within a square is from the middle of its road, as the game measures that. `roads` has a
// bit for each corner that has one: south-west, south-east, north-west, north-east.
double terrain_road_distance(unsigned roads, double x, double y);

bool terrain_type_is_water(unsigned type);
int terrain_water_corners(const dat_landblock *land, int i, int j); // 0 to 4
bool terrain_is_sea(const dat_landblock *land); // all water: no body can enter this landblock

typedef struct {
    double z;           // of the ground, water or not
    world_vec normal;   // of the triangle
    double water_depth; // how far a body sinks in, measured along the normal
    unsigned type;      // the terrain type of the nearest vertex
    bool on_road;
} world_ground;

// x and y are in [0, 192].
world_ground terrain_ground(const world_terrain *t, double x, double y);
