#include "common/dat/font.h"

#include "common/dat/input.h"

static void read_glyph(dat_input *in, dat_glyph *glyph) {
    glyph->code = read_u16(&in->r);
    glyph->x = read_u16(&in->r);
    glyph->y = read_u16(&in->r);
    glyph->width = read_u8(&in->r);
    glyph->height = read_u8(&in->r);
    glyph->before = read_i8(&in->r);
    glyph->after = read_i8(&in->r);
    glyph->top = read_i8(&in->r);
}

static void decode_font(dat_input *in, void *out) {
    dat_font *font = out;
    font->max_char_height = read_u32(&in->r);
    font->max_char_width = read_u32(&in->r);
    READ_LIST(in, font->glyphs, read_u32(&in->r), read_glyph);
    SORT_BY_KEY(font->glyphs);
    font->border_x = read_u32(&in->r);
    font->border_y = read_u32(&in->r);
    font->baseline = read_u32(&in->r);
    font->foreground = read_u32(&in->r);
    font->background = read_u32(&in->r);
}

const dat_format dat_font_format = {"Font", IDS_WITH_TOP_BYTE(0x40), sizeof(dat_font), decode_font};

const dat_font *dat_get_font(dat_set *set, dat_id id, failure *why) {
    return dat_set_decoded(set, &dat_font_format, id, why);
}

const dat_glyph *dat_glyph_find(const dat_font *font, uint32_t code) {
    return FIND_BY_KEY(font->glyphs, code);
}
