// The layout of an ObjDesc.
#include "proto/ace/object_codec.h"

enum { VERSION = 0x11, LIST_MOST = UINT8_MAX };
enum { GFXOBJ_BASE = 0x01000000, PALETTE_BASE = 0x04000000, TEXTURE_BASE = 0x05000000 };
enum { COLOR_UNIT = 8, WHOLE_PALETTE = 256 }; // ranges count in units, and a length of 0 is the whole

// An id, less the top byte that its kind implies. 0 stands for none.
static void code_id(codec *c, uint32_t *id, uint32_t base) {
    uint32_t number = *id >= base ? *id - base : *id;
    code_packed(c, &number);
    if (!c->out) *id = number ? base + number : 0;
}

static void code_subpalette(codec *c, subpalette *sub) {
    uint32_t offset = sub->offset / COLOR_UNIT, length = sub->count / COLOR_UNIT % WHOLE_PALETTE;
    code_id(c, &sub->palette, PALETTE_BASE);
    code_u8(c, &offset);
    code_u8(c, &length);
    if (c->out) return;
    sub->offset = offset * COLOR_UNIT;
    sub->count = (length ? length : WHOLE_PALETTE) * COLOR_UNIT;
}

static void code_texture_swap(codec *c, texture_swap *swap) {
    code_u8(c, &swap->part);
    code_id(c, &swap->old_texture, TEXTURE_BASE);
    code_id(c, &swap->new_texture, TEXTURE_BASE);
}

static void code_part_swap(codec *c, part_swap *swap) {
    code_u8(c, &swap->part);
    code_id(c, &swap->gfxobj, GFXOBJ_BASE);
}

static size_t code_count(codec *c, size_t count) {
    if (count > LIST_MOST) c->refusal = "an ObjDesc holds at most 255 changes of each kind";
    uint32_t coded = (uint32_t)count;
    code_u8(c, &coded);
    return coded;
}

void code_obj_desc(codec *c, obj_desc *desc) {
    code_u8(c, &(uint32_t){VERSION});
    code_list(c, desc->subpalettes, code_count(c, desc->subpalettes.count), 4);
    code_list(c, desc->textures, code_count(c, desc->textures.count), 5);
    code_list(c, desc->parts, code_count(c, desc->parts.count), 3);
    if (desc->subpalettes.count) code_id(c, &desc->palette, PALETTE_BASE);
    EACH (const subpalette, sub, desc->subpalettes) code_subpalette(c, (subpalette *)sub);
    EACH (const texture_swap, swap, desc->textures) code_texture_swap(c, (texture_swap *)swap);
    EACH (const part_swap, swap, desc->parts) code_part_swap(c, (part_swap *)swap);
    code_align(c);
}
