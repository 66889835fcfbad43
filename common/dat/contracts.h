// The contract table: what each quest is called, who gives it and where.
#pragma once

#include "common/dat/types.h"

enum { DAT_CONTRACT_TABLE_ID = 0x0E00001D };

typedef struct {
    uint32_t id, version;
    const char *name, *description;
    const char *progress; // looks like a format for one integer: never give it to printf
    const char *npc_start, *npc_end;
    const char *flag_stamped, *flag_started, *flag_finished, *flag_progress, *flag_timer, *flag_repeat_time;
    dat_position npc_start_pos, npc_end_pos, quest_area_pos;
} dat_contract;

typedef DAT_LIST(dat_contract) dat_contract_table; // by ascending id

const dat_contract_table *dat_get_contracts(dat_set *set, failure *why);

// NULL for an unknown id, or a NULL table.
const dat_contract *dat_contract_find(const dat_contract_table *table, uint32_t id);
