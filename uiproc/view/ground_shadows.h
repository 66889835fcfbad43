// Inside uiproc/view: the shadows that a landblock's buildings, objects and scenery cast on its ground.
#pragma once

#include "uiproc/view/chunks.h"

// A square piece of a landblock, as a picture with its top left at the north-west.
typedef struct {
    float west, north, metres;
    uint32_t side; // pixels
} ground_patch;

// Darkens the patch's RGBA pixels. Each thing is taken to stand on level ground.
void ground_shadows_cast(const view_chunk *block, ground_patch patch, const float to_sun[3], uint8_t *rgba);
