#include "common/dat/material.h"

#include "common/dat/image.h"
#include "common/dat/input.h"
#include "common/dat/set.h"

static void decode_surface(dat_input *in, void *out) {
    dat_surface *surface = out;
    surface->type = reader_u32(&in->r);
    if (surface->type & (DAT_SURFACE_TEXTURED | DAT_SURFACE_CLIPMAP)) {
        surface->texture = reader_u32(&in->r);
        surface->palette = reader_u32(&in->r);
    } else {
        surface->color = reader_u32(&in->r);
    }
    surface->translucency = reader_f32(&in->r);
    surface->luminosity = reader_f32(&in->r);
    surface->diffuse = reader_f32(&in->r);
}

static void decode_texture(dat_input *in, void *out) {
    reader_u32(&in->r); // category
    reader_u8(&in->r);  // kind
    READ_VALUES(in, ((dat_texture *)out)->images, reader_u32(&in->r));
}

static void decode_palette(dat_input *in, void *out) {
    READ_VALUES(in, *(dat_palette *)out, reader_u32(&in->r));
}

static void decode_palset(dat_input *in, void *out) {
    READ_VALUES(in, ((dat_palset *)out)->palettes, reader_u32(&in->r));
}

static void read_clothing_effect(dat_input *in, dat_clothing_effect *effect) {
    effect->part = reader_u32(&in->r);
    effect->gfxobj = reader_u32(&in->r);
    READ_VALUES(in, effect->textures, reader_u32(&in->r));
}

static void read_clothing_base(dat_input *in, dat_clothing_base *base) {
    base->setup = reader_u32(&in->r);
    READ_LIST(in, base->effects, reader_u32(&in->r), read_clothing_effect);
}

static void read_dye_effect(dat_input *in, dat_dye_effect *effect) {
    READ_VALUES(in, effect->ranges, reader_u32(&in->r));
    effect->palset = reader_u32(&in->r);
}

static void read_dye(dat_input *in, dat_dye *dye) {
    dye->key = reader_u32(&in->r);
    dye->icon = reader_u32(&in->r);
    READ_LIST(in, dye->effects, reader_u32(&in->r), read_dye_effect);
}

static void decode_clothing(dat_input *in, void *out) {
    dat_clothing *table = out;
    READ_LIST(in, table->bases, dat_read_packed_table_count(in, NULL), read_clothing_base);
    SORT_BY_KEY(table->bases);
    READ_LIST(in, table->templates, dat_read_packed_table_count(in, &table->template_buckets), read_dye);
}

const dat_format dat_palette_format = {"Palette", IDS_WITH_TOP_BYTE(0x04), sizeof(dat_palette),
                                       decode_palette};
const dat_format dat_texture_format = {"SurfaceTexture", IDS_WITH_TOP_BYTE(0x05), sizeof(dat_texture),
                                       decode_texture};
const dat_format dat_surface_format = {"Surface", IDS_WITH_TOP_BYTE(0x08), sizeof(dat_surface),
                                       decode_surface, .lacks_id = true};
const dat_format dat_palset_format = {"PalSet", IDS_WITH_TOP_BYTE(0x0F), sizeof(dat_palset), decode_palset};
const dat_format dat_clothing_format = {"ClothingTable", IDS_WITH_TOP_BYTE(0x10), sizeof(dat_clothing),
                                        decode_clothing};

const dat_surface *dat_get_surface(dat_set *set, dat_id id, failure *why) {
    return dat_set_decoded(set, &dat_surface_format, id, why);
}

const dat_texture *dat_get_texture(dat_set *set, dat_id id, failure *why) {
    return dat_set_decoded(set, &dat_texture_format, id, why);
}

const dat_palette *dat_get_palette(dat_set *set, dat_id id, failure *why) {
    return dat_set_decoded(set, &dat_palette_format, id, why);
}

const dat_palset *dat_get_palset(dat_set *set, dat_id id, failure *why) {
    return dat_set_decoded(set, &dat_palset_format, id, why);
}

const dat_clothing *dat_get_clothing(dat_set *set, dat_id id, failure *why) {
    return dat_set_decoded(set, &dat_clothing_format, id, why);
}

dat_id dat_texture_image(dat_set *set, dat_id texture, failure *why) {
    const dat_texture *sizes = dat_get_texture(set, texture, why);
    if (!sizes) return 0;
    failure trouble;
    failure_set(&trouble, "the game data has none of the images of SurfaceTexture 0x%08X", texture);
    EACH (const dat_id, image, sizes->images) {
        if (dat_set_has(set, *image) && dat_get_image(set, *image, &trouble)) return *image;
    }
    failure_set(why, "%s", trouble.text);
    return 0;
}

dat_id dat_palset_shade(const dat_palset *palset, double shade) {
    if (!palset || !palset->palettes.count || !(shade >= 0 && shade <= 1)) return 0;
    return palset->palettes.items[(size_t)(((double)palset->palettes.count - 0.000001) * shade)];
}

const dat_clothing_base *dat_clothing_base_find(const dat_clothing *table, dat_id setup) {
    return table ? FIND_BY_KEY(table->bases, setup) : NULL;
}

const dat_dye *dat_dye_find(const dat_clothing *table, uint32_t key) {
    if (!table) return NULL;
    EACH (const dat_dye, dye, table->templates) {
        if (dye->key == key) return dye;
    }
    return NULL;
}
