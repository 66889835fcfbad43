// The inspector in a window of its own.
#pragma once

#include "uiproc/timeline/inspector/inspector.h"

// Returns when the window is closed. It takes ownership of the timeline. `scale` is 0 to follow the desktop,
// and `elements` a file to keep the listing of the screen in, or NULL.
bool window_loop_run(inspector_desc desc, float scale, const char *elements, failure *why);
