// GLFW's callbacks, turned into input events.
#pragma once

#include "uiproc/window_state.h"

// Keeps an open window's size, scale and events up to date from now on.
void window_input_start(window *w);
