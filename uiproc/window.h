// The GLFW window: its size and scale, and what the player does in it.
#pragma once

#include "common/base/bytes.h"
#include "uiproc/draw/input.h"
#include "uiproc/options.h"

typedef struct {
    struct GLFWwindow *handle;
    uint32_t width, height; // pixels; either may be 0
    bool minimised;
    float pixels_a_step; // of the desktop's coordinates: 1 on X11, and more on a scaled Wayland desktop
    float fixed_scale;   // 0 follows the desktop
    buffer events;       // of input_event, until the owner empties it
    bool needs_showing;  // it was resized, uncovered or restored, until the owner clears it

    point pointer;
    input_event last_press;
    seconds last_press_at;
    cursor_shape cursor;
    struct GLFWcursor *cursors[CURSOR_SHAPES];
    char title[256];
} window;

// The window must not move. `scale` is 0 to follow the desktop, and the size 0 for the usual one.
bool window_open(window *w, uint32_t width, uint32_t height, float scale, failure *why);
void window_close(window *w);

float window_scale(const window *w);
int window_refresh_rate(void); // of the desktop; 0 when unknown

void window_set_title(window *w, const char *title);
void window_set_cursor(window *w, cursor_shape shape);
input_clipboard window_clipboard(window *w);

// Gathers events, waiting for the first until `deadline`. False once the player has closed the window.
bool window_wait(window *w, seconds deadline);
void window_wake(void); // from any thread

// Starts keeping the size and gathering events. window_open calls it.
void window_listen(window *w);
