// Taking the walk along its route, a step at a time and at the character's speed.
#pragma once

#include "statesvc/owners/gait.h"

// Sets out for the route's next point, from a standstill or from another route.
void walk_steps_set_out(machine *m);

typedef struct {
    enum { STEPS_GOING, STEPS_AT_END, STEPS_BLOCKED } outcome;
    gait_outcome blocked;
} steps_result;

// Takes the steps that are due, and sets the walk's deadline to when the next is.
steps_result walk_steps_take(machine *m);
