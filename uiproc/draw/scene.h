// A 3D picture as plain data: what the preview makes of a figure_shot, and the renderer draws.
#pragma once

#include <stddef.h>

#include "uiproc/draw/geometry.h"
#include "uiproc/draw/image.h"

typedef struct {
    float position[3], normal[3], uv[2];
} scene_vertex;

typedef enum {
    SCENE_OPAQUE,
    SCENE_CUTOUT,  // opaque, with holes where the texture's alpha is under the cutoff
    SCENE_BLENDED, // writes no depth
    SCENE_PASSES
} scene_pass;

// Laid out as the shaders' push constants.
typedef struct {
    float to_clip[4][4];
    float to_light[3], diffuse; // the direction is in the part's rotated space
    float inverse_scale[3], luminosity;
    float opacity, alpha_cutoff;
    float occlusion; // 1 for alpha blending, 0 for additive blending
} scene_shading;

typedef struct {
    const scene_vertex *vertices; // triangles, counter-clockwise from the side that shows
    uint32_t vertex_count;
    const draw_image *texture;
    bool wraps;
    scene_pass pass;
    scene_shading shading;
    rect pixels; // its bounds on screen, in whole pixels
} scene_batch;

enum { SCENE_MAX_SIDE = 4096 }; // every Vulkan device can draw this

typedef struct {
    uint32_t width, height;
    rect changed;             // the whole pixels that may differ from the scene before
    const scene_batch *items; // in drawing order; together they cover every pixel
    size_t count;
    bool new_assets; // the figure has new meshes or textures, so this frame also has to load them
} scene;
