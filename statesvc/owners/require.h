// What commands commonly need. Each of these is true, or refuses the command with the reason.
#pragma once

#include "statesvc/owners/entry.h"

bool require_phase(machine *m, phase wanted);
bool require_own_client(machine *m); // not a game that Arwic only watches
bool require_server(machine *m);
bool require_irreversible_allowed(machine *m);
bool require_no_pending(machine *m);
bool require_alive(machine *m);
