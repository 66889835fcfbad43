// A draw list as triangles, in batches that share a pipeline, a texture and a scissor.
#pragma once

#include "uiproc/draw/atlas.h"
#include "uiproc/draw/damage.h"

// A software rasteriser pays by the pixel, so large areas get the cheapest paint that is right for them.
typedef enum {
    PAINT_FILL,  // an opaque colour or gradient
    PAINT_WASH,  // a translucent one
    PAINT_SHAPE, // a rounded box with its border and shadow, from the distance to its edge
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
} mesh_look;

typedef struct {
    point at;
    point local; // in the texture, 0 to 1; without one, from the centre of the box
    mesh_look look;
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
    buffer vertices; // of mesh_vertex
    mesh_batch *items;
    size_t count, capacity;
    atlas glyphs;
} draw_mesh;

// Replaces the mesh with one that repaints every damaged pixel, and no other.
void mesh_build(draw_mesh *mesh, const draw_list *list, const damage *damaged);
void mesh_free(draw_mesh *mesh);
