// The offscreen target on which the figure is drawn, and which the canvas shows as a texture.
#pragma once

#include "uiproc/draw/scene.h"
#include "uiproc/gfx/pass.h"

// A zeroed stage is closed and ready.
typedef struct {
    pass pass;
    texture_cache textures;
    VkDescriptorSet picture;
} stage;

// Returns the pixels of the picture that changed.
rect stage_draw(stage *s, texture_binder *binder, const scene *shown);

// Gives back its picture and textures, and keeps its pipelines.
void stage_clear(stage *s);
void stage_close(stage *s);
