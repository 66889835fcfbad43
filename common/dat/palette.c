#include "common/dat/palette.h"

#include "common/dat/input.h"

static void decode_palette(dat_input *in, void *out) {
    READ_VALUES(in, *(dat_palette *)out, reader_u32(&in->r));
}

static void decode_palset(dat_input *in, void *out) {
    READ_VALUES(in, ((dat_palset *)out)->palettes, reader_u32(&in->r));
}

const dat_format dat_palette_format = {"Palette", IDS_WITH_TOP_BYTE(0x04), sizeof(dat_palette),
                                       decode_palette};
const dat_format dat_palset_format = {"PalSet", IDS_WITH_TOP_BYTE(0x0F), sizeof(dat_palset), decode_palset};

const dat_palette *dat_get_palette(dat_set *set, dat_id id, failure *why) {
    return dat_set_decoded(set, &dat_palette_format, id, why);
}

const dat_palset *dat_get_palset(dat_set *set, dat_id id, failure *why) {
    return dat_set_decoded(set, &dat_palset_format, id, why);
}

dat_id dat_palset_shade(const dat_palset *palset, double shade) {
    if (!palset || !palset->palettes.count || !(shade >= 0 && shade <= 1)) return 0;
    // As in retail, the count is a little reduced so that a shade of 1 gives the last palette.
    return palset->palettes.items[(size_t)(((double)palset->palettes.count - 0.000001) * shade)];
}
