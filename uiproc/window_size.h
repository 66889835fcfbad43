// The size at which a window opens.
#pragma once

#include <stdbool.h>

typedef struct {
    int width, height;
} window_size;

typedef struct {
    window_size size; // in pixels; 0 by 0 for the usual one
    bool positioned;  // else the desktop chooses where
    int x, y;
} window_place;

typedef struct {
    window_size pixels;          // 0 by 0 when unknown
    float scale;                 // the desktop's own setting: 2 at 200%
    float pixels_per_coordinate; // 1 on X11, and the scale on Wayland
} desktop_screen;

// In the desktop's coordinates. If `asked`, in pixels, is 0 by 0, this is the usual size at `scale` (0 for
// the desktop's), or as much of that as fits on the screen.
window_size window_size_choose(window_size asked, float scale, desktop_screen screen);
