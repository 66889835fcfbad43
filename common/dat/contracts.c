#include "common/dat/contracts.h"

#include "common/dat/input.h"

static void read_contract(dat_input *in, dat_contract *c) {
    c->id = reader_u32(&in->r);
    c->version = reader_u32(&in->r);
    reader_u32(&in->r); // the id again; servers go by the key
    const char **texts[] = {&c->name,          &c->description,  &c->progress,        &c->npc_start,
                            &c->npc_end,       &c->flag_stamped, &c->flag_started,    &c->flag_finished,
                            &c->flag_progress, &c->flag_timer,   &c->flag_repeat_time};
    for (size_t i = 0; i < COUNT_OF(texts); i++) dat_read_padded_text(in, texts[i]);
    READ_VALUE(in, c->npc_start_pos);
    READ_VALUE(in, c->npc_end_pos);
    READ_VALUE(in, c->quest_area_pos);
}

static void decode_contracts(dat_input *in, void *out) {
    dat_contract_table *table = out;
    READ_LIST(in, *table, dat_read_packed_table_count(in, NULL), read_contract);
    SORT_BY_KEY(*table);
}

const dat_format dat_contracts_format = {"ContractTable", DAT_CONTRACT_TABLE_ID, DAT_CONTRACT_TABLE_ID,
                                         sizeof(dat_contract_table), decode_contracts};

const dat_contract_table *dat_get_contracts(dat_set *set, failure *why) {
    return dat_set_decoded(set, &dat_contracts_format, DAT_CONTRACT_TABLE_ID, why);
}

const dat_contract *dat_contract_find(const dat_contract_table *table, uint32_t id) {
    return table ? FIND_BY_KEY(*table, id) : NULL;
}
