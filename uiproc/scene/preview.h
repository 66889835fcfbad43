// The 3D preview: turns a figure_shot and the game's art into a scene. It has no Vulkan in it.
#pragma once

#include "uiproc/draw/list.h"
#include "uiproc/draw/scene.h"

typedef struct preview preview;

// Game data that cannot be opened gives placeholders.
__attribute__((returns_nonnull)) preview *preview_open(const char *dat_dir);
void preview_close(preview *p); // takes NULL

// Loads the art for this shot, which preview_scene otherwise does.
void preview_load(preview *p, const figure_shot *shot);

// Lasts until the next call. Sides are 1 to SCENE_MAX_SIDE.
__attribute__((returns_nonnull)) const scene *preview_scene(preview *p, const figure_shot *shot,
                                                            const figure_style *style, uint32_t width,
                                                            uint32_t height);

// What to tell the player about art that the last scene lacked; NULL when it lacked none.
const char *preview_label(const preview *p);
