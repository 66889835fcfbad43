// Builds GfxObjs out of sheets: grids of points that are shaded smoothly.
// Everything is modelled in the figure's own space, in metres: +X is its right, +Y forward and +Z up.
#pragma once

#include <cglm/struct/vec3.h>

#include "scripts/sample_data/people/paints.h"
#include "scripts/sample_data/writer/encode.h"

typedef struct {
    float x, y, z, radius;
} ball;

enum { MOST_ROWS = 64, MOST_COLUMNS = 37, MOST_SURFACES = 16 };

// Seen from outside, columns run to the right and rows upward.
typedef struct {
    int rows, columns;
    bool closed;   // the last column joins the first
    bool mirrored; // and there is a second one across x = 0
    bool two_sided;
    bool pictured; // u and v are places in a picture; otherwise v is a tone, and light and shadow are added
                   // to it
    uint32_t surfaces[MOST_ROWS]; // between each row and the next
    struct spot {
        vec3s at;
        float u, v;
    } spots[MOST_ROWS][MOST_COLUMNS];
} sheet;

// Fill in the first two fields and leave the rest zero.
typedef struct {
    const studio *studio;
    const ball *masses; // what shades its neighbours, on the right side; ends at a radius of 0. May be NULL.

    tally vertices, polygons;
    uint32_t surfaces[MOST_SURFACES], surface_count;
} mesh;

void mesh_add(mesh *m, const sheet *s);

// Adds the GfxObj, empties the mesh for another and returns the id.
uint32_t mesh_keep(mesh *m);
