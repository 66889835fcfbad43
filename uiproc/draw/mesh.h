// A draw list as triangles, in batches that share a pipeline, a texture and a scissor.
#pragma once

#include "common/base/vector.h"
#include "uiproc/draw/atlas.h"
#include "uiproc/draw/damage.h"

// The fragment shader's variants. A software rasteriser's cost is per pixel, so large areas get the cheapest
// variant that draws them correctly.
typedef enum {
    PAINT_FILL,             // an opaque colour or gradient
    PAINT_TRANSLUCENT_FILL, // a translucent colour or gradient
    PAINT_SHAPE,            // a rounded box with its border and shadow, from the distance to its edge
    PAINT_IMAGE,
    PAINT_OPAQUE_IMAGE,
    PAINT_ROUNDED_IMAGE,
    PAINT_KINDS
} paint_kind;

typedef enum { SAMPLE_NEAREST, SAMPLE_SMOOTH, SAMPLE_REPEATING, SAMPLE_KINDS } sample_kind;

// Lengths are pixels.
typedef struct {
    color fill, fill_bottom, border, shadow;
    float half_width, half_height, radius, border_width;
    float shadow_blur, shadow_drop;
} mesh_style;

typedef struct {
    point at;
    point local; // in the texture, 0 to 1; without one, from the centre of the box
    mesh_style style;
} mesh_vertex;

typedef struct {
    paint_kind paint;
    sample_kind sample;
    const draw_image *image; // an image paint's texture is this, or `glyphs`, or else the figure
    const atlas_page *glyphs;
    rect scissor;
    uint32_t first, count;
} mesh_batch;

// A zeroed mesh is empty and ready.
typedef struct {
    VECTOR(mesh_vertex) vertices;
    VECTOR(mesh_batch) batches;
    atlas glyphs;
} draw_mesh;

// Replaces the mesh with one that repaints every damaged pixel, and no other.
void mesh_build(draw_mesh *mesh, const draw_list *list, const damage *damaged);
void mesh_free(draw_mesh *mesh);
