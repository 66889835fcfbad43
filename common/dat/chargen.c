#include "common/dat/chargen.h"

#include "common/dat/input.h"

enum { OBJDESC_MARK = 0x11, COLORS_PER_UNIT = 8, WHOLE_PALETTE = 2048 };
enum { GFXOBJ_BASE = 0x01000000, PALETTE_BASE = 0x04000000, TEXTURE_BASE = 0x05000000 };

static void read_subpalette(dat_input *in, dat_subpalette *sub) {
    sub->palette = dat_read_packed_id(in, PALETTE_BASE);
    sub->offset = reader_u8(&in->r) * COLORS_PER_UNIT;
    sub->count = reader_u8(&in->r) * COLORS_PER_UNIT;
    if (!sub->count) sub->count = WHOLE_PALETTE;
}

static void read_texture_swap(dat_input *in, dat_texture_swap *swap) {
    swap->part = reader_u8(&in->r);
    swap->old_texture = dat_read_packed_id(in, TEXTURE_BASE);
    swap->new_texture = dat_read_packed_id(in, TEXTURE_BASE);
}

static void read_part_swap(dat_input *in, dat_part_swap *swap) {
    swap->part = reader_u8(&in->r);
    swap->gfxobj = dat_read_packed_id(in, GFXOBJ_BASE);
}

static void read_objdesc(dat_input *in, dat_objdesc *desc) {
    reader_align4(&in->r);
    if (reader_u8(&in->r) != OBJDESC_MARK) dat_reject(in, "an ObjDesc lacks its mark");
    size_t subpalettes = reader_u8(&in->r);
    size_t textures = reader_u8(&in->r);
    size_t parts = reader_u8(&in->r);
    if (subpalettes) desc->palette = dat_read_packed_id(in, PALETTE_BASE);
    READ_LIST(in, desc->subpalettes, subpalettes, read_subpalette);
    READ_LIST(in, desc->textures, textures, read_texture_swap);
    READ_LIST(in, desc->parts, parts, read_part_swap);
    reader_align4(&in->r);
}

static void read_hair_style(dat_input *in, dat_hair_style *style) {
    style->icon = reader_u32(&in->r);
    style->bald = reader_u8(&in->r);
    style->alternate_setup = reader_u32(&in->r);
    read_objdesc(in, &style->objdesc);
}

static void read_eye_strip(dat_input *in, dat_eye_strip *strip) {
    strip->icon = reader_u32(&in->r);
    strip->bald_icon = reader_u32(&in->r);
    read_objdesc(in, &strip->objdesc);
    read_objdesc(in, &strip->bald_objdesc);
}

static void read_face_strip(dat_input *in, dat_face_strip *strip) {
    strip->icon = reader_u32(&in->r);
    read_objdesc(in, &strip->objdesc);
}

static void read_gear(dat_input *in, dat_gear *gear) {
    dat_read_text(in, &gear->name);
    gear->clothing_table = reader_u32(&in->r);
    gear->weenie = reader_u32(&in->r);
}

static void read_gender(dat_input *in, dat_gender *gender) {
    gender->id = reader_u32(&in->r);
    dat_read_text(in, &gender->name);
    gender->scale = reader_u32(&in->r);
    gender->setup = reader_u32(&in->r);
    gender->sound_table = reader_u32(&in->r);
    gender->icon = reader_u32(&in->r);
    gender->base_palette = reader_u32(&in->r);
    gender->skin_palset = reader_u32(&in->r);
    gender->physics_table = reader_u32(&in->r);
    gender->motion_table = reader_u32(&in->r);
    gender->combat_table = reader_u32(&in->r);
    read_objdesc(in, &gender->base_objdesc);
    READ_VALUES(in, gender->hair_colors, dat_read_compact(in));
    READ_LIST(in, gender->hair_styles, dat_read_compact(in), read_hair_style);
    READ_VALUES(in, gender->eye_colors, dat_read_compact(in));
    READ_LIST(in, gender->eye_strips, dat_read_compact(in), read_eye_strip);
    READ_LIST(in, gender->nose_strips, dat_read_compact(in), read_face_strip);
    READ_LIST(in, gender->mouth_strips, dat_read_compact(in), read_face_strip);
    READ_LIST(in, gender->headgear, dat_read_compact(in), read_gear);
    READ_LIST(in, gender->shirts, dat_read_compact(in), read_gear);
    READ_LIST(in, gender->trousers, dat_read_compact(in), read_gear);
    READ_LIST(in, gender->footwear, dat_read_compact(in), read_gear);
    READ_VALUES(in, gender->clothing_colors, dat_read_compact(in));
}

static void read_template(dat_input *in, dat_template *template) {
    dat_read_text(in, &template->name);
    template->icon = reader_u32(&in->r);
    template->title = reader_u32(&in->r);
    template->strength = reader_i32(&in->r);
    template->endurance = reader_i32(&in->r);
    template->coordination = reader_i32(&in->r);
    template->quickness = reader_i32(&in->r);
    template->focus = reader_i32(&in->r);
    template->self = reader_i32(&in->r);
    READ_VALUES(in, template->trained, dat_read_compact(in));
    READ_VALUES(in, template->specialized, dat_read_compact(in));
}

static void read_heritage(dat_input *in, dat_heritage *heritage) {
    heritage->id = reader_u32(&in->r);
    dat_read_text(in, &heritage->name);
    heritage->icon = reader_u32(&in->r);
    heritage->setup = reader_u32(&in->r);
    heritage->environment_setup = reader_u32(&in->r);
    heritage->attribute_credits = reader_u32(&in->r);
    heritage->skill_credits = reader_u32(&in->r);
    READ_VALUES(in, heritage->primary_start_areas, dat_read_compact(in));
    READ_VALUES(in, heritage->secondary_start_areas, dat_read_compact(in));
    READ_VALUES(in, heritage->skills, dat_read_compact(in));
    READ_LIST(in, heritage->templates, dat_read_compact(in), read_template);
    READ_LIST(in, heritage->genders, dat_read_table_count(in), read_gender);
    SORT_BY_KEY(heritage->genders);
}

static void read_start_area(dat_input *in, dat_start_area *area) {
    dat_read_text(in, &area->name);
    READ_VALUES(in, area->locations, dat_read_compact(in));
}

static void decode_chargen(dat_input *in, void *out) {
    dat_chargen *chargen = out;
    reader_u32(&in->r); // the id again
    READ_LIST(in, chargen->start_areas, dat_read_compact(in), read_start_area);
    READ_LIST(in, chargen->heritages, dat_read_table_count(in), read_heritage);
    SORT_BY_KEY(chargen->heritages);
}

const dat_format dat_chargen_format = {"CharGen", DAT_CHARGEN_ID, DAT_CHARGEN_ID, sizeof(dat_chargen),
                                       decode_chargen};

const dat_chargen *dat_get_chargen(dat_set *set, failure *why) {
    return dat_set_decoded(set, &dat_chargen_format, DAT_CHARGEN_ID, why);
}

const dat_heritage *dat_heritage_find(const dat_chargen *chargen, uint32_t id) {
    return chargen ? FIND_BY_KEY(chargen->heritages, id) : NULL;
}

const dat_gender *dat_gender_find(const dat_heritage *heritage, uint32_t id) {
    return heritage ? FIND_BY_KEY(heritage->genders, id) : NULL;
}
