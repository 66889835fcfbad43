// All that the preview shows for one set of looks: the figure, how it moves, its backdrop and its cameras.
#pragma once

#include "uiproc/scene/camera.h"
#include "uiproc/scene/model.h"

typedef enum { CAST_WHOLE, CAST_LACKING, CAST_PLACEHOLDER } cast_quality;

// A zeroed cast is empty and ready.
typedef struct {
    model figure, backdrop;
    dat_motion idle;
    const dat_pose *rest; // may be NULL
    camera far, near;
    cast_quality quality;
    art_cache art;
    arena memory;
} cast;

// Keeps the meshes and textures that the new looks share with the old. Missing art fails, and still leaves
// something to show. `set` may be NULL, which leaves `why` alone.
bool cast_dress(cast *c, dat_set *set, const appearance *looks, failure *why);
void cast_free(cast *c);
