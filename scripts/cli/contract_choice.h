// Finds the contract that a command line names.
#pragma once

#include "scripts/cli/invocation.h"

// By its id, its whole name, or else a part that no other name has. `hint` follows the complaint that none
// is so named.
bool contract_choice_find(invocation *inv, const char *typed, const char *hint, uint32_t *id, failure *why);
