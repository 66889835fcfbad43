// Using something, as other owners start it.
#pragma once

#include "statesvc/machine.h"

// Does what the `use` command would, or refuses the entry with the reason.
void use_object(machine *m, uint32_t id);
