// The offscreen target on which the figure is drawn, and which the canvas shows as a texture.
//
// It takes four samples a pixel. A software device needs three times as long for that, so in a window it
// draws large changes with one sample, and smooths the picture once they stop.
#pragma once

#include "uiproc/draw/scene.h"
#include "uiproc/gfx/pass.h"

typedef struct {
    pass pass;
    VkDescriptorSet picture;
} stage_target;

typedef struct {
    texture_binder *binder;
    bool may_hurry;
    texture_cache textures;
    stage_target smooth, rough;
    stage_target *current; // NULL when nothing is drawn
    seconds rough_until;
} stage;

void stage_open(stage *s, texture_binder *binder, bool in_window);

// Returns the pixels of the picture that changed.
rect stage_draw(stage *s, const scene *shown);

// When drawing the same scene again would improve it; NEVER if it would not.
seconds stage_next_change(const stage *s);

// Gives back its pictures and textures, and keeps its pipelines.
void stage_clear(stage *s);
void stage_close(stage *s); // takes a zeroed one
