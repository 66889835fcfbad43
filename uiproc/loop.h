// The window's life: starting, drawing when something changes, and ending.
#pragma once

#include "uiproc/options.h"

// True when the player closed the window or chose to exit.
bool run_window(const options *given, failure *why);
