// The device's copies of meshes. They share one buffer, which is filled from its start and emptied when full.
#pragma once

#include "uiproc/draw/scene.h"
#include "uiproc/gfx/gpu.h"

// Fill in the first field and leave the rest zero.
typedef struct {
    gpu *gpu;
    gpu_buffer buffer;
    size_t used;
    struct stored_mesh *stored;
} mesh_store;

// Where a mesh lies in the buffer, counted in vertices and in indices.
typedef struct {
    uint32_t first_vertex, first_index;
} mesh_place;

// Uploads those of the scene's meshes that are new, and gives the place of each batch's.
void mesh_store_upload(mesh_store *store, const scene *shown, mesh_place *places);
void mesh_store_clear(mesh_store *store); // once the device has finished with it
