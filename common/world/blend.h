// How a square of land is painted: one ground texture under up to five masked ones. A pure function of the
// decoded files.
#pragma once

#include "common/world/terrain.h"

enum { BLEND_MAX_OVERLAYS = 5 };

typedef struct {
    const dat_ground *ground;
    dat_id mask; // a SurfaceTexture, whose alpha is 0 where the overlay shows; its top left is the north-west
    int turns;   // of the mask: quarters, counter-clockwise
} blend_overlay;

typedef struct {
    const dat_ground *base;                     // NULL when the Region has no ground textures
    blend_overlay overlays[BLEND_MAX_OVERLAYS]; // from the bottom up; one that no mask fits is left out
    size_t count;
} square_blend;

square_blend blend_of_square(const world_terrain *t, int i, int j);
