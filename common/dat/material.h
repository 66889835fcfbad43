// What a mesh is covered with: surfaces, textures, palettes and clothing.
#pragma once

#include "common/dat/types.h"

enum {
    DAT_SURFACE_SOLID = 0x1,
    DAT_SURFACE_TEXTURED = 0x2,
    DAT_SURFACE_CLIPMAP = 0x4, // textured too
    DAT_SURFACE_TRANSLUCENT = 0x10,
    DAT_SURFACE_ALPHA = 0x100,
    DAT_SURFACE_INVERSE_ALPHA = 0x200,
    DAT_SURFACE_ADDITIVE = 0x10000,
};

typedef struct {
    uint32_t type;
    dat_id texture, palette; // 0 for a solid surface
    dat_argb color;          // of a solid surface
    float translucency, luminosity, diffuse;
} dat_surface;

const dat_surface *dat_get_surface(dat_set *set, dat_id id, failure *why);

// A SurfaceTexture: sizes of one picture, best first.
typedef struct {
    dat_ids images;
} dat_texture;

const dat_texture *dat_get_texture(dat_set *set, dat_id id, failure *why);

// The best image of the SurfaceTexture `texture` that the set holds undamaged; 0 on failure.
dat_id dat_texture_image(dat_set *set, dat_id texture, failure *why);

typedef DAT_LIST(dat_argb) dat_palette;

const dat_palette *dat_get_palette(dat_set *set, dat_id id, failure *why);

typedef struct {
    dat_ids palettes;
} dat_palset;

const dat_palset *dat_get_palset(dat_set *set, dat_id id, failure *why);

// The palette for a shade from 0 to 1. It is 0 for any other shade, or for an empty or NULL set.
dat_id dat_palset_shade(const dat_palset *palset, double shade);

typedef struct {
    dat_id old_texture, new_texture;
} dat_clothing_texture;

typedef struct {
    uint32_t part;
    dat_id gfxobj;
    DAT_LIST(dat_clothing_texture) textures;
} dat_clothing_effect;

typedef struct {
    dat_id setup;
    DAT_LIST(dat_clothing_effect) effects;
} dat_clothing_base;

typedef struct {
    uint32_t offset, count; // in colours, unchecked
} dat_color_range;

typedef struct {
    DAT_LIST(dat_color_range) ranges;
    dat_id palset;
} dat_dye_effect;

typedef struct {
    uint32_t key;
    dat_id icon;
    DAT_LIST(dat_dye_effect) effects;
} dat_dye;

typedef struct {
    DAT_LIST(dat_clothing_base) bases; // by ascending setup
    DAT_LIST(dat_dye) templates;       // in file order, which with the bucket count orders the swatches
    uint32_t template_buckets;         // as stored, so possibly 0
} dat_clothing;

const dat_clothing *dat_get_clothing(dat_set *set, dat_id id, failure *why);

// NULL when absent, or when the table is NULL. No other setup is tried in place of `setup`.
const dat_clothing_base *dat_clothing_base_find(const dat_clothing *table, dat_id setup);
const dat_dye *dat_dye_find(const dat_clothing *table, uint32_t key);
