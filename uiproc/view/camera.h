// The world view's camera, and the way between the world and the screen.
#pragma once

#include <cglm/cglm.h>

#include "common/world/position.h"
#include "uiproc/draw/geometry.h"

typedef struct {
    world_position eye; // its cell is 0 until the camera has been placed
    world_vec forward, right, up;
    rect area;    // on the screen, in the draw list's units
    point focus;  // from a slope to clip space, across and down
    mat4 to_clip; // from metres east, north and up of the eye to Vulkan's clip space
} view_camera;

// 60 degrees high. `forward` is any length but 0.
view_camera view_camera_at(world_position eye, world_vec forward, rect area);

// Where a point shows, which may be outside the area. False when it is behind the eye.
bool view_camera_project(const view_camera *c, world_position at, point *out);

// The direction from the eye through a point of the screen, of length 1.
world_vec view_camera_ray(const view_camera *c, point at);

// Whether any of a sphere is in the picture. `center` is measured from the eye.
bool view_camera_sees(const view_camera *c, world_vec center, double radius);

// How many pixels a metre covers, a metre from the eye, in a picture of this height.
float view_camera_focal_length(float height);
