// The commands that `use` may turn into. Each begins its activity, or refuses the entry with the reason.
#pragma once

#include "statesvc/machine.h"

void item_commands_take(machine *m, uint32_t id);
void item_commands_equip(machine *m, uint32_t id, bool left);
void item_commands_unequip(machine *m, uint32_t id);
void item_commands_close(machine *m);
