// A Setup, a GfxObj or a room made ready to draw, and its parts put in a pose.
#pragma once

#include <cglm/cglm.h>

#include "common/rules/figure.h"
#include "uiproc/scene/materials.h"
#include "uiproc/scene/shapes.h"

typedef struct {
    shape_cache shapes;
    material_cache materials;
} model_cache;

// Frees the art that no model uses.
void model_cache_sweep(model_cache *cache);

typedef struct {
    uint32_t index; // in the Setup, and so in a pose
    shape *shape;
    const material *materials; // one for each piece of the shape
    vec3 scale;
    dat_frame placed; // where it lies when no pose moves it
} model_part;

typedef struct {
    model_part *items; // only those that can be seen
    size_t count;
} model;

// A model lives in `memory`, and in `cache` until it is released. These return false if art is missing; `out`
// has the rest. The description's `setup` may also be a GfxObj.
bool model_build(model_cache *cache, dat_set *set, const figure_desc *desc, arena *memory, model *out,
                 failure *why);
bool model_build_shell(model_cache *cache, dat_set *set, dat_id id, arena *memory, model *out, failure *why);
bool model_build_room(model_cache *cache, dat_set *set, const dat_env_cell *cell, arena *memory, model *out,
                      failure *why);
model model_placeholder(model_cache *cache, arena *memory);
void model_release(model *m); // and empties it

// The least and greatest corners of the model at rest.
void model_bounds(const model *m, vec3 out[2]);

// Multiplies `out` by a frame, unless that is not made of sound numbers.
void model_apply_frame(dat_frame frame, mat4 out);

// Where a part is in the world, leaving out its scale. `pose` may be NULL. Headings are in degrees.
void model_part_transform(const model_part *part, const dat_pose *pose, float heading, mat4 out);

// The corners of a box around one piece of the part, in the world.
void model_piece_corners(const model_part *part, const shape_piece *piece, mat4 frame, vec3 out[8]);
