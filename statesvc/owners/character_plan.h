// The plan of the character in play, as other owners reach it.
#pragma once

#include "statesvc/machine.h"

// Queues a character's plan for the ledger, if the session may write there. The server and the account are
// filled in.
void character_plan_store(machine *m, write_plan_request update);

// The key of that write among the queued ones.
const char *character_plan_save_key(const char *server, uint32_t character_id, arena *memory);
