// The GLFW window: opening it, its title, cursor and clipboard, and waiting for its events.
#pragma once

#include "common/base/failure.h"
#include "uiproc/gfx/renderer.h"
#include "uiproc/window_state.h"

// The window must not move. `scale` is 0 to follow the desktop.
bool window_open(window *w, window_place where, float scale, failure *why);
void window_close(window *w);

// Makes a further window, hidden, after window_open. `w` holds its title and scale, and any GLFW hints that
// have been set apply to it alone.
bool window_create(window *w, window_size size, failure *why);
void window_destroy(window *w);

// Shows the renderer's canvas. False when the window cannot take a frame just now.
bool window_present(window *w, renderer *r);

int window_refresh_rate(void); // of the desktop; 0 when unknown

void window_set_title(window *w, const char *title);
void window_set_cursor(window *w, cursor_shape shape);
input_clipboard window_clipboard(window *w);

// Gathers events, waiting for the first until `deadline`. False once the player has closed the window.
bool window_wait(window *w, seconds deadline);
void window_wake(void); // from any thread
