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

static void read_clothing_effect(dat_input *in, dat_clothing_effect *effect) {
    effect->part = reader_u32(&in->r);
    effect->gfxobj = reader_u32(&in->r);
    READ_VALUES(in, effect->textures, reader_u32(&in->r));
}

static void read_clothing_base(dat_input *in, dat_clothing_base *base) {
    base->setup = reader_u32(&in->r);
    READ_LIST(in, base->effects, reader_u32(&in->r), read_clothing_effect);
}

static void read_clothing_subpalette(dat_input *in, dat_clothing_subpalette *effect) {
    READ_VALUES(in, effect->ranges, reader_u32(&in->r));
    effect->palset = reader_u32(&in->r);
}

static void read_palette_template(dat_input *in, dat_palette_template *template) {
    template->key = reader_u32(&in->r);
    template->icon = reader_u32(&in->r);
    READ_LIST(in, template->effects, reader_u32(&in->r), read_clothing_subpalette);
}

static void decode_clothing(dat_input *in, void *out) {
    dat_clothing *table = out;
    READ_LIST(in, table->bases, dat_read_packed_table_count(in, NULL), read_clothing_base);
    SORT_BY_KEY(table->bases);
    READ_LIST(in, table->templates, dat_read_packed_table_count(in, &table->template_buckets),
              read_palette_template);
}

const dat_format dat_texture_format = {"SurfaceTexture", IDS_WITH_TOP_BYTE(0x05), sizeof(dat_texture),
                                       decode_texture};
const dat_format dat_surface_format = {"Surface", IDS_WITH_TOP_BYTE(0x08), sizeof(dat_surface),
                                       decode_surface, .lacks_id = true};
const dat_format dat_clothing_format = {"ClothingTable", IDS_WITH_TOP_BYTE(0x10), sizeof(dat_clothing),
                                        decode_clothing};

const dat_surface *dat_get_surface(dat_set *set, dat_id id, failure *why) {
    return dat_set_decoded(set, &dat_surface_format, id, why);
}

const dat_texture *dat_get_texture(dat_set *set, dat_id id, failure *why) {
    return dat_set_decoded(set, &dat_texture_format, id, why);
}

const dat_clothing *dat_get_clothing(dat_set *set, dat_id id, failure *why) {
    return dat_set_decoded(set, &dat_clothing_format, id, why);
}

dat_id dat_texture_image(dat_set *set, dat_id texture, failure *why) {
    const dat_texture *sizes = dat_get_texture(set, texture, why);
    if (!sizes) return 0;
    failure problem;
    failure_set(&problem, "the game data has none of the images of SurfaceTexture 0x%08X", texture);
    EACH (const dat_id, image, sizes->images) {
        if (dat_set_has(set, *image) && dat_get_image(set, *image, &problem)) return *image;
    }
    failure_set(why, "%s", problem.text);
    return 0;
}

const dat_clothing_base *dat_clothing_base_find(const dat_clothing *table, dat_id setup) {
    return table ? FIND_BY_KEY(table->bases, setup) : NULL;
}

const dat_palette_template *dat_palette_template_find(const dat_clothing *table, uint32_t key) {
    if (!table) return NULL;
    EACH (const dat_palette_template, each, table->templates) {
        if (each->key == key) return each;
    }
    return NULL;
}
