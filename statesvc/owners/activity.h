// The use or give in progress, as the walk sees it.
#pragma once

#include "statesvc/machine.h"

// Tells the player why the use or give will come to nothing.
__attribute__((format(printf, 2, 3))) void activity_fail(machine *m, const char *format, ...);
