// Which session an entry belongs to, when sessions begin and end, and the parts of the state that they share.
#pragma once

#include "statesvc/machine.h"

// Sets m->state to the session of m->entry, which a game's first event opens. False if there is none.
bool routing_begin_entry(machine *m);

// Ends the session if its game has left, and brings every session's shared parts up to date.
void routing_end_entry(machine *m);
