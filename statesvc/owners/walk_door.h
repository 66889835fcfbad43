// Opening a door that stands in the walk's way.
#pragma once

#include "statesvc/machine.h"

// Stops at the door and uses it.
void walk_door_open(machine *m, uint32_t door);

typedef enum { DOOR_WAITING, DOOR_OPENED, DOOR_LOCKED, DOOR_STUCK } door_outcome;

// Call it with each entry while the walk is opening a door. It is never over before the server has answered
// the use or has been given up on, so that the answer is not taken for that of the next.
door_outcome walk_door_continue(machine *m);
