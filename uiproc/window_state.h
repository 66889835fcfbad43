// What is known of the window: its size and scale, and what the player has done in it.
#pragma once

#include "common/base/clock.h"
#include "common/base/vector.h"
#include "uiproc/draw/input.h"
#include "uiproc/window_size.h"

typedef struct {
    struct GLFWwindow *handle;
    uint32_t width, height; // pixels; either may be 0
    int x, y;               // of its contents on the desktop; Wayland does not tell
    bool minimised, unfocused;
    bool frames_paused;          // until the desktop uncovers it, or asks for the next frame
    float scale;                 // pixels to a logical unit
    float pixels_per_coordinate; // of the desktop: 1 on X11, and more on a scaled Wayland desktop
    VECTOR(input_event) events;  // until the caller empties it
    input_keys_down keys_down;
    bool needs_showing; // it was resized or uncovered, or keys_down changed, until the caller clears it

    float fixed_scale;                  // 0 follows the desktop
    window_size asked_size;             // in pixels; 0 by 0 for the usual one
    window_size guessed_size;           // set while Wayland has yet to give the window its scale
    struct wl_surface *wayland_surface; // NULL on X11
    struct wl_callback *frame_callback;
    point pointer;
    input_event last_press;
    seconds last_press_at;
    cursor_shape cursor;
    struct GLFWcursor *cursors[CURSOR_SHAPES];
    char title[256];
} window;
