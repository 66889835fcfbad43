// The ground under a map: the game data that it comes from, and its picture in a draw list.
//
// The picture is a sheet painted for the very camera. While that moves, the last sheet is shown moved, turned
// and stretched, and the next is painted in the background.
#pragma once

#include "proto/bus/state.h"
#include "uiproc/draw/list.h"
#include "uiproc/map/shapes.h"

typedef struct map_ground map_ground;

// Takes constant time. Unless `in_background`, drawing waits for the finished picture.
__attribute__((returns_nonnull)) map_ground *map_ground_open(const char *folder, bool in_background);
void map_ground_close(map_ground *g); // takes NULL

const char *map_ground_problem(const map_ground *g); // why there is only a grid; or NULL

map_space map_ground_space_of(map_ground *g, uint32_t cell);
world_box map_ground_extent(map_ground *g);        // of the land
map_levels map_ground_levels(const map_ground *g); // of the plan last drawn

bool map_ground_dungeon_bounds(map_ground *g, uint32_t cell, world_box *out); // false for a cell in none

// The ground or floor that the camera shows at a point.
bool map_ground_pick(map_ground *g, const map_camera *camera, world_vec at, map_mark *out);

// `s` has the visited cells, and may be NULL. False while a better picture is on its way: draw again soon.
// The list holds the ground's images until the next call.
bool map_ground_draw(map_ground *g, draw_list *list, rect area, const map_camera *camera, const app_state *s);

// The longest round distance in metres that takes up no more than `units`.
double map_round_distance(const map_camera *camera, double units);
