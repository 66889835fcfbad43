// Adds to the history of completions, inside a transaction. One completion may be seen several times, by its
// contract and by its flag; the end of its wait tells that it is the same.
#pragma once

#include "common/store/database.h"
#include "proto/bus/messages.h"

// The most by which two reports of the end of one wait differ.
static const seconds LEDGER_SAME_WAIT = 30;

// `ready_at` is 0 for none.
void ledger_completions_add_contract(database *db, int64_t character_row, int64_t definition, seconds at,
                                     seconds ready_at);

// For a flag that has changed. It is passed over unless it marks the end of a repeatable quest.
void ledger_completions_add_flag(database *db, int64_t character_row, const quest_flag *flag,
                                 seconds clock_offset);
