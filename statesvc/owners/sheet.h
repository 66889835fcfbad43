// The character's sheet, as the owner of its enchantments sees it.
#pragma once

#include "statesvc/machine.h"

// Works the values of all stats out again, and replaces the rows whose values have changed.
void sheet_update_values(machine *m);
