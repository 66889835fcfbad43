// Writes the ledger. Each call is one transaction, which is on the disk when it succeeds.
#pragma once

#include "common/dat/contracts.h"
#include "proto/bus/message.h"
#include "proto/bus/state.h"

// A zeroed one is ready, and never waits. It holds nothing to release.
typedef struct {
    seconds patience; // how long a call waits for another process's write
    bool busy;        // the last call failed only because of one
    failure notice;   // for the player, who is told of damage; the caller empties it
    failure refusal;  // why the last ledger_edit, though it succeeded, changed nothing; or empty
    bool imported;    // it has looked for the files of release 0.1.0
} ledger_writer;

// The contracts, kill tasks, timers and looks of the character in the world, with the contracts' texts from
// `table`, which may be NULL. No I/O.
write_ledger_request ledger_update_of(const app_state *s, const dat_contract_table *table, arena *memory);

// Its flags, likewise.
write_flags_request ledger_flags_update_of(const app_state *s, const dat_contract_table *table,
                                           arena *memory);

// Replaces a character's contracts, and adds to its kill tasks and timers.
bool ledger_store(ledger_writer *w, const write_ledger_request *update, failure *why);

// Adds to a character's flags; a whole list replaces them.
bool ledger_store_flags(ledger_writer *w, const write_flags_request *update, failure *why);

// Adds to a server's gazetteer.
bool ledger_store_plan(ledger_writer *w, const write_plan_request *update, failure *why);
bool ledger_store_gazetteer(ledger_writer *w, const write_gazetteer_request *update, failure *why);

// Carries out one of the commands of ledger_edits.h.
bool ledger_edit(ledger_writer *w, const message *command, failure *why);

// Removes a character, until it next enters the world.
bool ledger_forget(ledger_writer *w, const char *server, uint32_t id, failure *why);
