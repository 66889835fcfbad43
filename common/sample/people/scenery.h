// Backdrops: a painted wall and a painted floor, which between them cover each pixel once.
#pragma once

#include "common/sample/people/paints.h"

typedef enum { HILLS, DUNES, PEAKS, FOREST, TOWERS, SPIRES } skyline;

typedef struct {
    uint32_t zenith, horizon, sun, land, ground; // 0xRRGGBB
    skyline far, near;
} scene;

// Returns a Setup. `size` is that of the figure that will stand in it, a man being 1.
uint32_t make_backdrop(const studio *st, const scene *s, float size);
