// What the preview loads for one appearance: the figure, its animation, its backdrop and its cameras.
#pragma once

#include "uiproc/draw/list.h"
#include "uiproc/scene/camera.h"
#include "uiproc/scene/model.h"

typedef enum { PREVIEW_COMPLETE, PREVIEW_PARTIAL, PREVIEW_PLACEHOLDER } preview_quality;

// A zeroed value is empty and ready.
typedef struct {
    model figure, backdrop;
    dat_motion idle;
    const dat_pose *rest; // may be NULL
    camera far, near;
    preview_quality quality;
    model_cache cache;
    arena memory;
} preview_assets;

// Keeps the meshes and textures that the new looks share with the old. Returns false if art is missing, but
// always leaves something to draw. `set` may be NULL, which leaves `why` alone.
bool preview_assets_load(preview_assets *assets, dat_set *set, const figure_shot *shot, failure *why);
void preview_assets_free(preview_assets *assets);
