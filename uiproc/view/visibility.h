// Inside uiproc/view: finds the landblocks and cells that can be seen, asks for them, and adds those that
// have loaded.
#pragma once

#include "uiproc/view/builder.h"
#include "uiproc/view/loader.h"

// Fill in the first three fields, and leave the rest zero.
typedef struct {
    const view_builder *builder;
    view_loader *loader;
    bool prefetches; // it also loads what is behind the camera, which may turn

    bool outdoors;          // the land can be seen
    VECTOR(uint32_t) cells; // the indoor ones that can be, in ascending order
} view_visibility;

// Adds what is seen from the camera's cell, and from that of the body that it follows, which may be 0.
void visibility_run(view_visibility *s, uint32_t followed_cell);

bool visibility_shows(const view_visibility *s, uint32_t cell);
void visibility_free(view_visibility *s);
