#include "common/dat/taboo.h"

#include "common/dat/input.h"

static void decode_taboo(dat_input *in, void *out) {
    dat_taboo_table *table = out;
    table->audience_count = dat_read_table_count(in);
    for (size_t audience = 0; audience < table->audience_count && !in->r.bad; audience++) {
        reader_u32(&in->r);
        uint32_t lists = dat_read_table_count(in);
        for (uint32_t list = 0; list < lists && !in->r.bad; list++) {
            reader_u32(&in->r);
            dat_texts patterns;
            READ_LIST(in, patterns, reader_u32(&in->r), dat_read_text);
            if (audience == 0 && list == 0) table->patterns = patterns;
        }
    }
}

const dat_format dat_taboo_format = {"TabooTable", DAT_TABOO_TABLE_ID, DAT_TABOO_TABLE_ID,
                                     sizeof(dat_taboo_table), decode_taboo};

const dat_taboo_table *dat_get_taboo(dat_set *set, failure *why) {
    return dat_set_decoded(set, &dat_taboo_format, DAT_TABOO_TABLE_ID, why);
}
