// Raising a stat, as other owners ask for it. Each of these is true, or refuses the command.
#pragma once

#include "statesvc/machine.h"

bool spending_require_ready(machine *m);
bool spending_raise(machine *m, const raise_command *given);
