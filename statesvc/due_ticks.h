// The ticks that come between the entries of a recording, so that it gives one state at any speed.
#pragma once

#include "statesvc/machine.h"

static const seconds SHORTEST_TICK = 0.01;

// The next tick that is due after `*clock` and before `entry`, in a session with no live connection; `*clock`
// moves to it, or to the entry if there is none. Countdowns tick. Requests time out and walks go on only
// before a time_passed, since a recording holds the ticks at which they did.
bool due_tick_before(const machine *m, const message *entry, seconds *clock, message *tick);
