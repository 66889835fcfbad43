// Stores a character's contracts, kill tasks and timers, inside a transaction.
#pragma once

#include "common/store/ledger_characters.h"

// The update's times are on the clock of `boot`; or Unix times if that is NULL.
void ledger_tables_put(database *db, const write_ledger_request *update, seconds seen_at,
                       const ledger_boot *boot);
