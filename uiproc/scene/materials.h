// Turns the game's Surfaces into textures and blend modes, cached for as long as a model uses them.
#pragma once

#include "common/base/vector.h"
#include "common/dat/material.h"
#include "uiproc/draw/scene.h"

typedef struct {
    const draw_image *texture; // NULL when the surface cannot be seen
    scene_pass pass;
    float diffuse, luminosity, opacity, alpha_cutoff, occlusion; // as in scene_instance
    size_t *users; // of the texture, which a sweep frees when there are none
} material;

// A zeroed cache is empty and ready.
typedef VECTOR(struct cached_texture *) material_cache;

// `texture` stands in for the surface's own, and `palette`, unless NULL, for an indexed image's. Returns
// false if art is missing, and gives plain grey.
bool materials_get(material_cache *cache, dat_set *set, dat_id surface, dat_id texture,
                   const dat_palette *palette, material *out, failure *why);

material materials_get_plain(material_cache *cache);

// Frees the textures that have no users.
void materials_sweep(material_cache *cache);
