// A 3D picture as plain data: what the preview and the world view make, and the renderer draws.
#pragma once

#include <stddef.h>

#include "common/base/clock.h"
#include "uiproc/draw/geometry.h"
#include "uiproc/draw/image.h"

typedef struct {
    float position[3], normal[3], uv[2];
} scene_vertex;

// Like an image, a mesh never changes: the renderer uploads it once and knows it by its serial.
typedef struct {
    uint64_t serial;
    uint32_t vertex_count, index_count;
    const uint32_t *indices; // triangles, counter-clockwise from the side that shows
    scene_vertex vertices[];
} scene_mesh;

// In drawing order.
typedef enum {
    SCENE_OPAQUE,
    SCENE_CUTOUT,  // opaque, with holes where the texture's alpha is under the cutoff
    SCENE_SKY,     // behind everything, with no texture, light or fog: a vertex's normal is its colour
    SCENE_BLENDED, // writes no depth
    SCENE_PASSES
} scene_pass;

enum { SCENE_LAMPS = 4 }; // that light one instance

// One use of a mesh. Laid out as the vertex shader's inputs.
typedef struct {
    float rows[3][4]; // from the mesh's coordinates to the scene's
    float uv_scale, uv_offset[2];
    float indoors; // 1 takes a room's light instead of the sun's
    float diffuse, luminosity;
    float opacity, alpha_cutoff;
    float occlusion; // 1 for alpha blending, 0 for additive blending
    // For one that is indoors: each lamp's place and the inverse of its reach, and its colour as 0xBBGGRR.
    float lamps[SCENE_LAMPS][4];
    uint32_t lamp_colors[SCENE_LAMPS];
} scene_instance;

// Laid out as the shaders' push constants. Fog is measured from the scene's origin.
typedef struct {
    float to_clip[4][4];
    float to_sun[3], knee; // the smaller the knee, the sooner a face that turns to the sun is fully lit
    float sun[3], fog_start;
    float ambient[3], fog_density; // the share of fog that each metre past the start adds
    float fog[3], gloom; // 0 for the even light of a house; 1 for a dungeon, with a lamp at the origin
} scene_setting;

typedef struct {
    const scene_mesh *mesh;
    uint32_t first_index, index_count;
    const draw_image *texture; // NULL for the sky
    bool wraps;
    scene_pass pass;
    uint32_t first_instance, instance_count;
    rect pixels; // its bounds on screen, in whole pixels
} scene_batch;

enum { SCENE_MAX_SIDE = 4096 }; // every Vulkan device can draw this

typedef struct scene {
    uint32_t width, height;
    rect changed;             // the whole pixels that may differ from the scene before
    const scene_batch *items; // in drawing order; together they cover every pixel
    size_t count;
    const scene_instance *instances;
    size_t instance_count;
    scene_setting setting;
    bool new_assets;     // the figure has new meshes or textures, so this frame also has to load them
    bool single_sampled; // it is not worth anti-aliasing
    size_t spare_bytes;  // of textures that the device should keep although this scene lacks them
    seconds better_at;   // when composing it again would improve it; NEVER if it would not
} scene;

typedef struct scene_request {
    uint32_t width, height; // the pixels that it will cover; a smaller scene is stretched
    bool waits;             // for everything to load, as a screenshot does
    bool reduced;           // a software device has to keep up with a window
} scene_request;
