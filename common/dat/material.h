// What a mesh is covered with: surfaces, textures and clothing.
#pragma once

#include "common/dat/palette.h"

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
} dat_clothing_subpalette;

// One colour that a garment comes in. ACE calls it a CloSubPalEffect, and its key a PaletteTemplate.
typedef struct {
    uint32_t key;
    dat_id icon;
    DAT_LIST(dat_clothing_subpalette) effects;
} dat_palette_template;

typedef struct {
    DAT_LIST(dat_clothing_base) bases; // by ascending setup
    DAT_LIST(dat_palette_template)
    templates;                 // in file order; that and the bucket count decide the order of swatches
    uint32_t template_buckets; // as stored, so possibly 0
} dat_clothing;

const dat_clothing *dat_get_clothing(dat_set *set, dat_id id, failure *why);

// NULL when absent, or when the table is NULL. No other setup is tried in place of `setup`.
const dat_clothing_base *dat_clothing_base_find(const dat_clothing *table, dat_id setup);
const dat_palette_template *dat_palette_template_find(const dat_clothing *table, uint32_t key);
