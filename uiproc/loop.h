// The main loop: opens the window, and draws whenever something changes.
#pragma once

#include "uiproc/options.h"

// True when the player closed the window or chose to exit.
bool loop_run(const options *given, failure *why);
