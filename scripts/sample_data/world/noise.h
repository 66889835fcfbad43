// Noise that repeats, for textures and land. u and v run from 0 to 1 across one repeat.
#pragma once

#include <stdint.h>

float noise_at(int x, int y, uint32_t seed); // 0 to 1, unrelated from one point to the next

// Smooth, from 0 to 1, with that many bumps across and down.
float noise_smooth(float u, float v, int across, int down);

// Three sizes of smooth noise, from `bumps` each way to four times as many.
float noise_clouds(float u, float v, int bumps);

// The nearest of some scattered points. Lengths are in units of their spacing.
typedef struct {
    float distance, down; // from that point
    float margin;         // how much farther the next one is
    float value;          // the point's own, from 0 to 1
} noise_cell;

noise_cell noise_cells(float u, float v, int count); // `count` points each way
