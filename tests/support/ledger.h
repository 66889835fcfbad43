// Fills the ledger, for tests that link the store.
#pragma once

#include "common/store/ledger_writer.h"
#include "tests/support/support.h"

// Stores the character that is in the world. `table` may be NULL.
static inline void store_in_ledger(const app_state *s, const dat_contract_table *table) {
    arena memory = {0};
    write_ledger_request update = ledger_update_of(s, table, &memory);
    failure why;
    require_ok(ledger_store(&(ledger_writer){0}, &update, &why), why);
    arena_free(&memory);
}
