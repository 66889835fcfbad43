// Builds GfxObjs out of grids: grids of points that are shaded smoothly.
// Everything is modelled in the figure's own space, in metres: +X is its right, +Y forward and +Z up.
#pragma once

#include <cglm/struct/vec3.h>

#include "scripts/sample_data/people/materials.h"
#include "scripts/sample_data/writer/encode.h"

typedef struct {
    float x, y, z, radius;
} sphere;

enum { MAX_ROWS = 64, MAX_COLUMNS = 37, MAX_SURFACES = 16 };

// Seen from outside, columns run to the right and rows upward.
typedef struct {
    int rows, columns;
    bool closed;   // the last column joins the first
    bool mirrored; // and there is a second one across x = 0
    bool two_sided;
    bool has_uvs; // u and v are texture coordinates; otherwise v is a tone, which lighting is baked into
    uint32_t surfaces[MAX_ROWS]; // between each row and the next
    struct grid_point {
        vec3s at;
        float u, v;
    } points[MAX_ROWS][MAX_COLUMNS];
} grid;

// Fill in the first fields and leave the rest zero.
typedef struct mesh {
    const material_set *materials;
    const sphere
        *occluders; // for ambient occlusion, mirrored across x = 0; ends at a radius of 0; may be NULL

    // Unless this is NULL, mirrored grids go to these four: right and left above the joint, then below it.
    struct mesh *limbs;
    float joint; // a height; 0 for none

    counted_buffer vertices, polygons;
    uint32_t surfaces[MAX_SURFACES], surface_count;
} mesh;

void mesh_add(mesh *m, const grid *g);

// Adds the GfxObj, empties the mesh for another and returns the id.
uint32_t mesh_write(mesh *m);
