// Backdrops: a painted wall and a painted floor, which between them cover each pixel once.
#pragma once

#include "scripts/sample_data/people/materials.h"

typedef enum { HILLS, DUNES, PEAKS, FOREST, TOWERS, SPIRES } skyline;

typedef struct {
    uint32_t zenith, horizon, sun, land, ground; // 0xRRGGBB
    skyline far, near;
    float extra_shadow; // how much farther than a person's the figure's shadow reaches
} landscape;

// Fills an empty picture with argb words, showing from the ground up to `top`, and rightward from `left`; in
// metres.
void backdrop_paint_landscape(image *picture, const landscape *view, float left, float top);

// Returns a Setup. `size` is that of the figure that will stand in it, a man being 1.
uint32_t backdrop_write(const material_set *materials, const landscape *view, float size);
