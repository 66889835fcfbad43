// A Setup made ready to draw, and its parts put in a pose.
#pragma once

#include <cglm/cglm.h>

#include "common/rules/figure.h"
#include "uiproc/scene/materials.h"
#include "uiproc/scene/shapes.h"

typedef struct {
    shape_cache shapes;
    material_cache materials;
} model_cache;

// Frees the art that no model made since the last sweep uses.
void model_cache_sweep(model_cache *cache);

typedef struct {
    uint32_t index; // in the Setup, and so in a pose
    const shape *shape;
    const material *materials; // one for each piece of the shape
    vec3 scale;
    dat_frame placed; // where it lies when no pose moves it
} model_part;

typedef struct {
    model_part *items; // only those that can be seen
    size_t count;
} model;

// The model lives in `memory` and `cache`. Returns false if art is missing; `out` has the rest.
bool model_build(model_cache *cache, dat_set *set, const figure_desc *desc, arena *memory, model *out,
                 failure *why);
model model_placeholder(model_cache *cache, arena *memory);

// Where a part is in the world, leaving out its scale. `pose` may be NULL. Headings are in degrees.
void model_part_transform(const model_part *part, const dat_pose *pose, float heading, mat4 out);

// The corners of a box around one piece of the part, in the world.
void model_piece_corners(const model_part *part, const shape_piece *piece, mat4 frame, vec3 out[8]);
