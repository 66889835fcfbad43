// Surfaces as textures and ways of blending, kept for as long as a model uses them.
#pragma once

#include "common/dat/material.h"
#include "uiproc/draw/scene.h"

typedef struct {
    const draw_image *texture; // NULL when the surface cannot be seen
    scene_pass pass;
    float diffuse, luminosity, opacity, alpha_cutoff, hiding; // as in scene_shading
} material;

// A zeroed cache is empty and ready.
typedef struct {
    struct cached_texture *items;
    size_t count;
} material_cache;

// `texture` stands in for the surface's own, and `palette`, unless NULL, for an indexed image's. Between two
// sweeps there may be only one such palette. Missing art fails, and still gives a plain grey.
bool materials_get(material_cache *cache, dat_set *set, dat_id surface, dat_id texture,
                   const dat_palette *palette, material *out, failure *why);

material materials_get_plain(material_cache *cache);

// Frees the textures that were not asked for since the last sweep.
void materials_sweep(material_cache *cache);
