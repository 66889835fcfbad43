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
    stage_target smooth, rough; // the rough one holds only what the last frame needed
    rect unsmoothed;            // where the smooth one is out of date, or not what was last shown
    stage_target *current;      // NULL when nothing is drawn
    seconds rough_until;
} stage;

void stage_open(stage *s, texture_binder *binder);

// A frame calls these two in turn. The first picks the target, and returns the pixels that will look new.
// The second makes sure that `needed`, all that the frame will show of it, is up to date.
rect stage_plan(stage *s, const scene *shown);
void stage_draw(stage *s, const scene *shown, rect needed);

// When drawing the same scene again would improve it; NEVER if it would not.
seconds stage_next_change(const stage *s);

// Gives back its pictures and textures, and keeps its pipelines.
void stage_clear(stage *s);
void stage_close(stage *s); // takes a zeroed one
