// Layouts for contracts.
#include "proto/ace/codec.h"

enum { TABLE_BUCKETS = 32, TABLE_ENTRY = 32 };

// `tracker` and contract_update name these fields alike.
#define code_tracker(c, t)                                                                                   \
    do {                                                                                                     \
        code_u32(c, &(t)->version);                                                                          \
        code_u32(c, &(t)->id);                                                                               \
        code_u32(c, &(t)->stage);                                                                            \
        code_f64(c, &(t)->done_in);                                                                          \
        code_f64(c, &(t)->repeats_in);                                                                       \
    } while (0)

// A packed hash table: a count, a bucket count, then each tracker after its id as the key.
// Retail: PackableHashTable<unsigned long, CContractTracker> @0x00497C10.
static void contract_table(codec *c, void *body) {
    contract_table_event *e = body;
    uint32_t count = (uint32_t)e->contracts.count;
    code_u16(c, &count);
    code_u16(c, &(uint32_t){TABLE_BUCKETS});
    code_list(c, e->contracts, count, TABLE_ENTRY);
    for (size_t i = 0; i < e->contracts.count; i++) {
        tracker *entry = (tracker *)&e->contracts.items[i];
        code_word(c, entry->id);
        code_tracker(c, entry);
    }
}

// The retail servers followed this with 12 meaningless bytes.
static void contract_update(codec *c, void *body) {
    contract_update_event *e = body;
    code_tracker(c, e);
    code_bool(c, &e->removed);
    code_bool(c, &e->display);
}

const layout contract_layouts[] = {
    GAME_EVENT(0x0314, contract_table, contract_table),   // SendClientContractTrackerTable
    GAME_EVENT(0x0315, contract_update, contract_update), // SendClientContractTracker
    GAME_ACTION(0x0316, abandon_sent, code_first_u32),    // AbandonContract
    {0},
};
