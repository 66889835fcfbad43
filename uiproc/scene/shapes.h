// Turns the game's GfxObjs and rooms into meshes, cached for as long as a model uses them.
#pragma once

#include <uthash.h>

#include "common/base/vector.h"
#include "common/dat/cells.h"
#include "uiproc/draw/scene.h"

// Rejects NaN and huge values: retail's files hold some uninitialised floats, and damaged files anything.
static inline bool shapes_is_valid_point(dat_vec3 v) { return fabsf(v.x) + fabsf(v.y) + fabsf(v.z) < 1e5f; }

enum { SHAPE_LEVELS = 9 }; // of detail: 0 is exact, and each of the others is twice as coarse as the last

// The faces of a shape that share a surface and a way of addressing its texture.
typedef struct {
    uint32_t surface; // index into the mesh's or the cell's
    bool wraps;
    scene_mesh *levels[SHAPE_LEVELS]; // a level may be the one before, or NULL when nothing is left of it
    float bounds[2][3];               // least and greatest
} shape_piece;

typedef struct {
    uint64_t key;
    VECTOR(shape_piece) pieces;
    size_t users;
    UT_hash_handle hh;
} shape;

// A zeroed cache is empty and ready.
typedef struct {
    shape *all;
    bool simplifies; // otherwise every level is the exact one
} shape_cache;

shape *shapes_get(shape_cache *cache, dat_id id, const dat_gfxobj *mesh);

// These two leave out the openings, and are never simplified. The second is NULL when its file is damaged.
shape *shapes_get_shell(shape_cache *cache, dat_id id, const dat_gfxobj *mesh);
shape *shapes_get_room(shape_cache *cache, dat_set *set, const dat_env_cell *cell, failure *why);

// A featureless figure of a person's height, with one piece.
shape *shapes_get_placeholder(shape_cache *cache);

// The coarsest level that is made on a grid of at most this many metres.
int shapes_level_within(float metres);

// Frees those that have no users.
void shapes_sweep(shape_cache *cache);
