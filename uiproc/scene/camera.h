// Where the preview looks from. The camera is on the -Y axis and looks along it, with Z up.
#pragma once

#include <cglm/cglm.h>

typedef struct {
    float distance, height;  // metres
    float top, bottom, side; // what it must show, as slopes from its axis
} camera;

// Retail's, before any body is taken into account.
camera camera_zoomed_out(uint32_t heritage);
camera camera_zoomed_in(uint32_t heritage);

// Steps back from and widens on `points` as far as it takes to show them all, whichever way they are turned.
camera camera_around(camera start, const vec3 *points, size_t count);

camera camera_between(camera from, camera to, float amount);

// World space to Vulkan's clip space, for a picture `aspect` times as wide as high.
void camera_matrix(camera c, float aspect, mat4 out);

static const float CAMERA_NEAR = 0.05f;
