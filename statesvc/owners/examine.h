// Examining, for the owner of `use`.
#pragma once

#include "statesvc/machine.h"

// Asks the server about an object or a ware, or refuses the entry with the reason.
void examine_ask(machine *m, uint32_t id);
