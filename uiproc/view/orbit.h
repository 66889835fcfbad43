// The third-person camera: it circles a body, swings after it as it turns, and stays out of walls.
#pragma once

#include "common/base/clock.h"
#include "common/world/world.h"
#include "proto/bus/messages.h"
#include "uiproc/draw/geometry.h"

void view_orbit_drag(camera_orbit *orbit, point by); // in the draw list's units
void view_orbit_zoom(camera_orbit *orbit, float notches);

// Where the camera has got to. A zeroed one starts at its goal.
typedef struct {
    world_position pivot; // what it looks at
    double heading, distance;
    seconds time;
    bool moving;

    world_position eye;
    world_vec forward;
} view_follower;

void view_follower_update(view_follower *f, world *w, const camera_orbit *orbit, world_position feet,
                          double heading, seconds now);
