// Which pixels differ between one scene and the next.
#pragma once

#include "common/base/vector.h"
#include "uiproc/draw/scene.h"

// Everything that decides how a batch looks.
typedef struct {
    uint64_t mesh, texture;
    uint32_t pass;
    scene_shading shading;
    rect pixels;
} batch_key;

typedef VECTOR(batch_key) batch_keys;

// A zeroed tracker is ready.
typedef struct {
    batch_keys before, now;
} scene_damage;

// Adds a batch to the scene being made. `mesh` is a number that only these vertices have.
void scene_damage_add(scene_damage *t, const scene_batch *batch, uint64_t mesh);

// Ends the scene. Returns the pixels of the batches that only it, or only the one before, has.
rect scene_damage_finish(scene_damage *t);
void scene_damage_free(scene_damage *t);
