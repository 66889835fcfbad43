// Inside uiproc/view: the swirl that stands for a portal.
#pragma once

#include "uiproc/view/builder.h"
#include "uiproc/view/view.h"

// A zeroed one is ready.
typedef struct {
    scene_mesh *mesh;
    draw_image *body, *sparks;
} portal_swirl;

void portal_swirl_add(portal_swirl *swirl, const view_builder *s, const view_portal *portal);
void portal_swirl_free(portal_swirl *swirl);
