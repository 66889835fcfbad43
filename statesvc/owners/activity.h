// Starting an activity, for the owners of the commands that lead to one.
#pragma once

#include "statesvc/machine.h"

// True, or refuses the command: the character is in the world, with a server to ask, and doing nothing else.
bool activity_require_idle(machine *m);

// Begins with `task->step`, first walking to its object if that is out of reach. Refuses the command when
// there is no way there.
void activity_begin(machine *m, activity what, uint32_t subject, const task_state *task);
