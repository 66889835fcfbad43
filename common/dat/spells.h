// The spells' names and descriptions.
#pragma once

#include "common/dat/types.h"

enum { DAT_SPELL_TABLE_ID = 0x0E00000E };

typedef struct {
    uint32_t id;
    const char *name, *description;
    uint32_t school;
    dat_id icon;
    uint32_t category;
} dat_spell;

typedef DAT_LIST(dat_spell) dat_spell_table; // by ascending id

const dat_spell_table *dat_get_spells(dat_set *set, failure *why);

// NULL for an unknown id, or a NULL table.
const dat_spell *dat_spell_find(const dat_spell_table *table, uint32_t id);
