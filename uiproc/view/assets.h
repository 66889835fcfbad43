// Inside uiproc/view: one thread's game data, and the models that it has made of it.
#pragma once

#include "common/world/world.h"
#include "uiproc/scene/model.h"

typedef struct {
    world *world;
    model_cache models;
    VECTOR(uint32_t) reported;
} view_assets;

// Logs that a file is missing or damaged, the first time for each `id`.
void assets_report(view_assets *assets, uint32_t id, const failure *why);

void assets_free(view_assets *assets); // once its models have been released

// A model with a box and a sphere around it at rest.
typedef struct {
    model parts;
    world_box bounds;
    vec3 center;
    float radius;
} bounded_model;

void assets_measure(bounded_model *m);

// A model at its place in a landblock.
typedef struct {
    const bounded_model *model;
    mat4 transform; // to the landblock's coordinates
    float scale;
    vec3 center; // of its sphere, likewise
} view_prop;

view_prop assets_place(const bounded_model *m, dat_frame frame, float scale);

// From one part's coordinates to those that `outer` leads to. `pose` may be NULL.
void assets_part_transform(const model_part *part, const dat_pose *pose, const mat4 outer, mat4 out);

// The light of an object indoors.
typedef struct {
    vec3 at;
    float reach; // metres
    dat_argb color;
} view_lamp;

typedef VECTOR(view_lamp) view_lamps;
