// Turns the game's GfxObjs into triangles, cached for as long as a model uses them.
#pragma once

#include <uthash.h>

#include "common/base/vector.h"
#include "common/dat/model.h"
#include "uiproc/draw/scene.h"

// Rejects NaN and huge values: retail's files hold some uninitialised floats, and damaged files anything.
static inline bool shapes_is_valid_point(dat_vec3 v) { return fabsf(v.x) + fabsf(v.y) + fabsf(v.z) < 1e5f; }

// The faces of a mesh that share a surface and a way of addressing its texture.
typedef struct {
    uint32_t surface; // index into the mesh's
    bool wraps;
    VECTOR(scene_vertex) vertices;
    float bounds[2][3]; // least and greatest
} shape_piece;

typedef struct {
    dat_id id;
    VECTOR(shape_piece) pieces;
    bool used;
    UT_hash_handle hh;
} shape;

// A zeroed cache is empty and ready.
typedef struct {
    shape *all;
} shape_cache;

const shape *shapes_get(shape_cache *cache, dat_id id, const dat_gfxobj *mesh);

// A featureless figure of a person's height, with one piece.
const shape *shapes_get_placeholder(shape_cache *cache);

// Frees those that were not asked for since the last sweep.
void shapes_sweep(shape_cache *cache);
