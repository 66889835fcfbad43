// The floors, walls, roofs, trees and rocks in view, gathered from the world and kept while the view stays.
#pragma once

#include "common/base/vector.h"
#include "common/world/solids.h"
#include "uiproc/map/camera.h"

typedef enum { SHAPE_FLOOR, SHAPE_SLOPE, SHAPE_WALL, SHAPE_TREE, SHAPE_ROCK, SHAPE_POST } map_shape_kind;

typedef struct {
    map_shape_kind kind; // a slope is too steep to walk; the last three are round
    world_solid_source source;
    uint32_t id;
    bool scenery;
    uint32_t first_corner, corner_count;
    world_vec center; // of a round one, that of its foot
    float rise_east, rise_north;
    float radius, bottom, top; // around all of it
} map_shape;

// A zeroed one is empty.
typedef struct {
    VECTOR(map_shape) shapes;
    VECTOR(world_vec) corners;
    uint32_t cell; // that they were gathered from
    map_space space;
    world_box box; // of the land that was gathered
} map_shapes;

// Makes sure that they hold the camera's whole dungeon, or the land within `box`.
void map_shapes_gather(map_shapes *s, world *w, const map_camera *camera, world_box box);
void map_shapes_free(map_shapes *s);

static inline float map_shape_height_at(const map_shape *shape, world_vec at) {
    return (float)(shape->center.z + shape->rise_east * (at.x - shape->center.x) +
                   shape->rise_north * (at.y - shape->center.y));
}

enum { MAP_MAX_LEVELS = 64 };

typedef struct {
    float items[MAP_MAX_LEVELS]; // the heights of floors, from the lowest
    size_t count;
} map_levels;

// Those of the dungeon, or of the buildings at the camera's centre.
map_levels map_shapes_levels(const map_shapes *s, const map_camera *camera);

// Of two floors at one place, a plan shows the one that ranks higher: the highest below head height, and
// failing that the nearest. `rise` is measured from the level.
static inline float map_floor_rank(float rise) { return rise <= 2 ? rise : -3.5f - rise; }

// Finds the floor that the camera's plan shows at a point.
bool map_floor_at(world *w, const map_camera *camera, world_vec at, waypoint *out);
