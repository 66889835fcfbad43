// A whole map in a draw list: the ground, the route, the markers, a scale bar and a compass.
#pragma once

#include "uiproc/map/contents.h"
#include "uiproc/map/ground.h"

enum { MAP_MAX_CONTROLS = 6, MAP_COMPASS_SIZE = 34, MAP_EDGE = 8 };

typedef struct {
    map_ground *ground;
    const map_contents *contents;
    const app_state *state; // for the route, the trip and the visited cells; may be NULL
    map_camera camera;
    bool compact; // no labels, scale bar or coordinates
    bool hovered;
    point pointer;
    rect controls[MAP_MAX_CONTROLS]; // that lie over it
} map_scene;

// The camera for what a view asks. The area has the size in which it will be drawn.
map_camera map_camera_for(map_ground *ground, const map_contents *contents, const map_view *view, rect area);

// The markers that show, at their places in the area.
map_spots map_spots_of(const map_scene *scene, rect area, font_library *fonts, arena *memory);

// False while a better picture is on its way: draw again soon.
bool map_draw(draw_list *list, rect area, font_library *fonts, const map_scene *scene);
