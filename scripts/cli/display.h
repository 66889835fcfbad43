// Whether there is a display to open a window on.
#pragma once

#include "scripts/cli/invocation.h"

bool display_exists(void);

// Whether the command is to open a window: it lacks --headless, and there is a display.
bool display_is_wanted(const invocation *inv);

// Says so if the command runs without a window only for want of a display.
void display_note_absence(const invocation *inv);
