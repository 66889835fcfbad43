// Tells a window that is drawing from one that is idle, by the processor time that it takes.
#pragma once

#include "tests/e2e/harness.h"

// Plays as far as the Appearance page and sets the figure turning, so that a visible window keeps drawing.
void show_turning_figure(void);

// Each watches the process for a moment.
bool is_drawing(process window);
bool is_idle(process window);
