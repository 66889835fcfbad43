// Rays against what collides in the world: for the camera, for clicks on the ground, and for lines of sight.
#pragma once

#include "common/world/world.h"

typedef struct {
    world_position from; // its cell says whether it is in a dungeon, and in which
    world_vec direction; // of length 1
    double reach;        // metres
    double radius;       // of a ball that is swept along it; 0 for a line
    bool skips_trunks;   // it passes through cylinders and spheres, which are trees and small props
} view_ray;

typedef struct {
    double distance;
    world_vec point;  // in the coordinates of the landblock of the ray's `from`
    world_vec normal; // of what it met
} view_hit;

// The first face that the ray meets from the front. Its cost grows with the distance that it travels.
bool view_ray_cast(world *w, const view_ray *ray, view_hit *out);
