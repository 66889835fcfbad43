// Joins the renderer and the preview: paints a draw list, figure and all.
#pragma once

#include "common/base/paths.h"
#include "common/base/picture.h"
#include "uiproc/gfx/renderer.h"
#include "uiproc/scene/preview.h"

// Give it a started renderer, which it then owns, and zero the rest.
typedef struct {
    renderer *renderer;
    preview *preview; // only while a figure shows
    file_path dat_dir;
    draw_list labelled;
} painter;

bool painter_open_offscreen(painter *p, failure *why);
void painter_close(painter *p);

// Loads the art of the list's figure ahead of painting it. This needs no renderer.
void painter_prepare(painter *p, const draw_list *list, const char *dat_dir);

// As renderer_paint. A figure is made from the game data in `dat_dir`.
bool painter_paint(painter *p, const draw_list *list, const char *dat_dir, uint32_t width, uint32_t height);

// Fills in the pixels of `out`, whose size is given. A zeroed painter is opened first.
bool painter_take_picture(painter *p, const draw_list *list, const char *dat_dir, picture *out, failure *why);
