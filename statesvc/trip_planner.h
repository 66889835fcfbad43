// Reads the gazetteer for the trips and tours that the state wants, and words the answers as entries.
#pragma once

#include "statesvc/machine.h"

// False if the session wants neither. The event's body lives in `memory`.
bool trip_planner_answer(machine *m, const app_state *s, message *event, arena *memory);
