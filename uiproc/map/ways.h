// Draws the route that is walked or shown, and the rest of the trip.
#pragma once

#include "uiproc/map/ground.h"

bool map_ways_exist(const app_state *s);

void map_ways_draw(draw_list *list, rect area, map_ground *ground, const map_camera *camera,
                   const app_state *s);
