// Inside uiproc/view: the soft shadow under a figure.
#pragma once

#include "uiproc/view/builder.h"

// A zeroed one is ready.
typedef struct {
    scene_mesh *mesh;
    draw_image *texture;
} figure_shadow;

// `center` is measured from the eye, and `normal` is the floor's.
void figure_shadow_add(figure_shadow *shadow, const view_builder *s, world_vec center, world_vec normal,
                       float radius);
void figure_shadow_free(figure_shadow *shadow);
