// Keeps the user's files in step with the state: the ledger, and each account's unfinished character.
#pragma once

#include "statesvc/machine.h"

// A zeroed one is ready.
typedef struct {
    uint64_t contracts_version; // as last written
    uint32_t generation;
    uint64_t creation_version;
    seconds draft_due; // 0 when the draft is saved
} autosave;

// Writes the ledger if it is behind. Call it before any entry but a live contract_update, so that a burst is
// one write and nothing that ends the stay in the world comes first. False with something to tell the player.
bool autosave_ledger(autosave *s, machine *m, failure *why);

// Writes the draft a moment after it changes, or `at_once`. Returns when to call it again.
seconds autosave_draft(autosave *s, machine *m, bool at_once);
