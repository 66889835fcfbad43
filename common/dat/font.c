#include "common/dat/font.h"

#include "common/dat/input.h"

static void read_glyph(dat_input *in, dat_glyph *glyph) {
    glyph->code = reader_u16(&in->r);
    glyph->x = reader_u16(&in->r);
    glyph->y = reader_u16(&in->r);
    glyph->width = reader_u8(&in->r);
    glyph->height = reader_u8(&in->r);
    glyph->before = reader_i8(&in->r);
    glyph->after = reader_i8(&in->r);
    glyph->top = reader_i8(&in->r);
}

static void decode_font(dat_input *in, void *out) {
    dat_font *font = out;
    font->max_char_height = reader_u32(&in->r);
    font->max_char_width = reader_u32(&in->r);
    READ_LIST(in, font->glyphs, reader_u32(&in->r), read_glyph);
    SORT_BY_KEY(font->glyphs);
    font->border_x = reader_u32(&in->r);
    font->border_y = reader_u32(&in->r);
    font->baseline = reader_u32(&in->r);
    font->foreground = reader_u32(&in->r);
    font->background = reader_u32(&in->r);
}

const dat_format dat_font_format = {"Font", IDS_WITH_TOP_BYTE(0x40), sizeof(dat_font), decode_font};

const dat_font *dat_get_font(dat_set *set, dat_id id, failure *why) {
    return dat_set_decoded(set, &dat_font_format, id, why);
}
