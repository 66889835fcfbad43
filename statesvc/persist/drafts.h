// Each account's unfinished character, kept on disk as a build. Owners do no I/O, so the service loop calls
// these.
#pragma once

#include "statesvc/machine.h"

// Writes the draft, or removes the file once the character is created or discarded.
void drafts_save(machine *m);

// At character select: a command that offers the account's saved draft, if the state lacks one. Its body
// lives in `memory`.
bool drafts_offer(machine *m, message *command, arena *memory);
