// Renders a 3D scene to an offscreen image, which the canvas shows as a texture.
//
// It takes four samples a pixel. A software device needs three times as long for that, so in a window it
// draws large changes with one sample, and smooths the picture once they stop.
#pragma once

#include "uiproc/gfx/meshes.h"
#include "uiproc/gfx/pass.h"

typedef struct {
    pass pass;
    VkDescriptorSet picture;
    sample_kind sample; // of that
} scene_target;

typedef struct {
    texture_binder *binder;
    bool may_skip_multisampling;
    texture_cache textures;
    mesh_store meshes;
    scene_target multisampled, single_sampled; // the second holds only what the last frame needed
    rect stale;            // where the multisampled image is out of date, or was not shown
    scene_target *current; // NULL when nothing is drawn
    seconds single_sampled_until, better_at;
} scene_renderer;

void scene_renderer_open(scene_renderer *r, texture_binder *binder);

// A frame calls these two in turn. The first picks the target, and returns the pixels that will change.
// The second makes sure that `needed`, all that the frame will show of it, is up to date.
rect scene_renderer_prepare(scene_renderer *r, const scene *shown, bool stretched);
void scene_renderer_draw(scene_renderer *r, const scene *shown, rect needed);

// When drawing the same scene again would improve it; NEVER if it would not.
seconds scene_renderer_next_change(const scene_renderer *r);

// Frees its images and textures, and keeps its pipelines.
void scene_renderer_clear(scene_renderer *r);
void scene_renderer_close(scene_renderer *r); // accepts a zeroed one
