// What ranks and levels cost in experience.
#pragma once

#include "common/dat/types.h"

enum { DAT_XP_TABLE_ID = 0x0E000018 };

// Each list has the total needed for every rank or level from 0 up, so none is empty.
typedef struct {
    dat_numbers attribute, vital, trained, specialized;
    DAT_LIST(uint64_t) level;
    dat_numbers credits; // the skill credits that each level gives
} dat_xp_table;

const dat_xp_table *dat_get_xp_table(dat_set *set, failure *why);
