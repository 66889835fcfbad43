// The quests that the ledger's rows are about, in memory.
#pragma once

#include "common/store/database.h"
#include "common/store/ledger.h"

typedef struct {
    const char *server;
    ledger_quest *quest;
} ledger_server_quest;

// What all characters share. A zeroed one is empty.
typedef struct {
    VECTOR(ledger_quest *) contracts;                // at the index of their definition's row; or NULL
    VECTOR(ledger_server_quest) favourite_contracts; // those that flags can tell of
    VECTOR(ledger_quest *) favourite_flags;          // by the flag's own name
} ledger_quests;

// Adds the contracts that are new since the last call; the first call loads the favourites too.
void ledger_quests_load(ledger_quests *quests, database *db, arena *memory);
void ledger_quests_free(ledger_quests *quests);

// Each of these takes a `name` that lives in `memory`.
ledger_quest *ledger_quests_new_timer(uint32_t id, const char *name, seconds set_at, arena *memory);
ledger_quest *ledger_quests_new_kill_task(const char *creatures, uint32_t goal, seconds changed_at,
                                          arena *memory);
