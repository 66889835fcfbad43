// The words that may not be in a character's name.
#pragma once

#include "common/dat/types.h"

enum { DAT_TABOO_TABLE_ID = 0x0E00001E };

typedef struct {
    size_t audience_count;
    dat_texts patterns; // of the first audience, the one ACE uses: lower case, * standing for any run
} dat_taboo_table;

const dat_taboo_table *dat_get_taboo(dat_set *set, failure *why);
