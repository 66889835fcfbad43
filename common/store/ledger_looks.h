// What each character looked like when it was last seen.
#pragma once

#include "common/store/database.h"
#include "proto/bus/messages.h"

// During a write. Looks with no Setup change nothing.
void ledger_looks_put(database *db, int64_t character_row, const object_looks *looks);

// `out` has no Setup if the character has not been seen, which is no failure. Its lists live in `memory`.
bool ledger_looks_read(const char *server, uint32_t character_id, object_looks *out, arena *memory,
                       failure *why);
