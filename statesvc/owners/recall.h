// Recalls, as other owners start them.
#pragma once

#include "statesvc/machine.h"

// Asks the server for one, or refuses the command being applied. The outcome is told to the player.
bool recall_start(machine *m, recall_place to);

// Whether the entry says that the character is now bound to a lifestone. Ask before the `recall` owner has
// it.
bool recall_confirms_binding(const machine *m);
