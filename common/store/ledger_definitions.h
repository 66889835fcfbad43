// The ledger's copies of contracts from the game data.
#pragma once

#include "common/dat/contracts.h"
#include "common/store/database.h"
#include "proto/bus/messages.h"

// The contract's texts, with no stage or times.
ledger_contract ledger_definitions_of(const dat_contract *entry);

// Returns its row. Characters share a definition if their game data agrees on it.
int64_t ledger_definitions_find_or_add(database *db, const ledger_contract *c);

// Makes these the contracts of a server. True if they were not already.
bool ledger_definitions_set_for_server(database *db, const char *server, const ledger_contract *contracts,
                                       size_t count);

// A query of contract_definitions that starts with these columns can be read by ledger_definitions_read.
#define LEDGER_DEFINITION_COLUMNS                                                                            \
    "id, contract, d.name, progress, npc_start, npc_end, start_cell, end_cell, quest_cell, timed, repeats, " \
    "flag_stamped, flag_started, flag_finished, flag_progress, flag_timer, flag_repeat_time"
enum { LEDGER_DEFINITION_COLUMN_COUNT = 17 };

dat_contract ledger_definitions_read(sqlite3_stmt *query, arena *memory);

// What a contract is listed as, though the game data may have lacked it.
const char *ledger_definitions_name(uint32_t contract, const char *name, arena *memory);
