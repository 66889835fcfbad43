// Whether anybody can see the window. X11 says when one is minimised or unmapped. Wayland says neither: its
// compositor asks for each next frame, and stops asking while the window is out of sight.
#pragma once

#include "uiproc/window_state.h"

void window_visibility_start(window *w);
void window_visibility_stop(window *w);

// Call these around presenting a frame: the second only if it was presented.
void window_before_present(window *w);
void window_after_present(window *w);

bool window_wants_frame(const window *w);
