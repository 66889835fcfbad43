// What a map looks at, and the arithmetic between the world and the screen. Points are metres from the
// south-west corner of the world.
#pragma once

#include "common/rules/place.h"
#include "uiproc/draw/geometry.h"

enum { MAP_WORLD_METRES = WORLD_BLOCKS * WORLD_BLOCK_SIZE };

// Dungeons overlap the land on paper, so each landblock's are a space apart from it.
typedef uint32_t map_space;
enum { MAP_LAND = 0 };

typedef struct {
    world_vec center; // indoors, its height chooses the level
    uint32_t cell;    // an indoor one asks for floor plans
    map_space space;
    double scale;   // metres to a unit of layout
    double heading; // that is at the top, in degrees
} map_camera;

typedef struct {
    world_vec center;
    point middle;
    double scale, sine, cosine;
} map_projection;

static inline world_vec map_point_of(const place *p) { return world_point_in(0, place_position(p)); }

// The point in the coordinates of an indoor `cell`'s landblock, or else in those of its own square.
waypoint map_waypoint_at(uint32_t cell, world_vec at);

// `ratio` is the size of a unit of layout in the area's units.
map_projection map_projection_of(const map_camera *camera, rect area, double ratio);

static inline point map_project(const map_projection *p, world_vec at) {
    double east = (at.x - p->center.x) / p->scale, north = (at.y - p->center.y) / p->scale;
    return (point){(float)(p->middle.x + east * p->cosine - north * p->sine),
                   (float)(p->middle.y - east * p->sine - north * p->cosine)};
}

static inline world_vec map_unproject(const map_projection *p, point at) {
    double right = (at.x - p->middle.x) * p->scale, up = (p->middle.y - at.y) * p->scale;
    return (world_vec){p->center.x + right * p->cosine + up * p->sine,
                       p->center.y - right * p->sine + up * p->cosine, p->center.z};
}

world_box map_box_in_view(const map_projection *p, rect area); // of every height

// Moves and zooms the camera to show all of the box, with north up, and no closer than `least_scale`.
void map_camera_fit(map_camera *camera, world_box box, rect area, double least_scale);

// Cuts a line to the area. False when none of it is inside.
bool map_clip_line(point *from, point *to, rect area);

static inline point point_between(point a, point b, float t) {
    return (point){a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t};
}

static inline float point_distance(point a, point b) { return hypotf(b.x - a.x, b.y - a.y); }

// From `origin`, when ahead is `degrees` clockwise from the top.
static inline point point_turned(point origin, double degrees, float ahead, float right) {
    float sine = (float)sin(degrees * M_PI / 180), cosine = (float)cos(degrees * M_PI / 180);
    return (point){origin.x + ahead * sine + right * cosine, origin.y - ahead * cosine + right * sine};
}
