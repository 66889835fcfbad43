#include "common/dat/experience.h"

#include "common/dat/input.h"

static void decode_xp_table(dat_input *in, void *out) {
    dat_xp_table *table = out;
    struct {
        uint32_t attribute, vital, trained, specialized, level;
    } highest = {0};
    READ_VALUE(in, highest);
    READ_VALUES(in, table->attribute, (size_t)highest.attribute + 1);
    READ_VALUES(in, table->vital, (size_t)highest.vital + 1);
    READ_VALUES(in, table->trained, (size_t)highest.trained + 1);
    READ_VALUES(in, table->specialized, (size_t)highest.specialized + 1);
    READ_VALUES(in, table->level, (size_t)highest.level + 1);
    READ_VALUES(in, table->credits, (size_t)highest.level + 1);
}

const dat_format dat_xp_format = {"XpTable", DAT_XP_TABLE_ID, DAT_XP_TABLE_ID, sizeof(dat_xp_table),
                                  decode_xp_table};

const dat_xp_table *dat_get_xp_table(dat_set *set, failure *why) {
    return dat_set_decoded(set, &dat_xp_format, DAT_XP_TABLE_ID, why);
}
