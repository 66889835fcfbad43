// Meshes as triangles, kept for as long as a model uses them.
#pragma once

#include <uthash.h>

#include "common/base/bytes.h"
#include "common/dat/model.h"
#include "uiproc/draw/scene.h"

// Real files hold uninitialised floats, and damaged ones anything.
static inline bool is_sane(dat_vec3 v) { return fabsf(v.x) + fabsf(v.y) + fabsf(v.z) < 1e5f; }

// The faces of a mesh that share a surface and a way of addressing its texture.
typedef struct {
    uint32_t surface; // index into the mesh's
    bool wraps;
    buffer vertices;    // of scene_vertex
    float bounds[2][3]; // least and greatest
} shape_piece;

typedef struct {
    dat_id id;
    shape_piece *items;
    size_t count;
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
