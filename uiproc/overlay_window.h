// The overlay's window. It exists, with a renderer of its own, only while the state says that it is open.
#pragma once

#include "uiproc/bus_ui.h"
#include "uiproc/gfx/renderer.h"
#include "uiproc/window_state.h"

typedef struct {
    int x, y;
} desktop_point;

// Fill in the first three fields and leave the rest zero. It must not move.
typedef struct {
    bus_ui *bus_ui;
    float fixed_scale; // 0 follows the desktop
    seconds frame_period;

    window window;
    renderer *renderer;
    bool failed; // to open; it is not tried again until the state has closed it
    bool on_x11, shown;
    window_size size; // as last asked for, in the desktop's coordinates
    seconds wake_at, earliest_frame;
    uint64_t news_shown; // the bus's, as of the last frame

    overlay_state applied; // the state that the window last took its place and opacity from
    desktop_point wanted;  // where its corner belongs, if a monitor has room there
    bool dragging;
    desktop_point drag_origin, grip; // where the corner was, and the pointer within the window
} overlay_window;

// Opens, closes, moves and draws it as needed, and returns when to call again. Call it after each
// window_wait.
seconds overlay_window_update(overlay_window *o);

void overlay_window_close(overlay_window *o); // before the main window is closed
