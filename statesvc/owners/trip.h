// The trip, as the owner that follows it changes it.
#pragma once

#include "statesvc/machine.h"

// Has it planned again from where the character stands.
void trip_replan(machine *m);

// Where the walk of a step ends.
walk_goal trip_walk_goal(machine *m, const trip_step *step);
