// What a window leaves for the one that replaces it: its place and size, scroll positions and unsent text.
// The file is in the instance's runtime folder, and goes when the instance stops.
#pragma once

#include "uiproc/bus_ui.h"
#include "uiproc/window_state.h"

typedef struct {
    const char *path; // NULL for a window that neither takes over nor hands over
    json_t *left;     // by the last window, until it has been put back
    buffer written;
} handover;

handover handover_open(const char *path);
void handover_close(handover *h);

// Replaces `where` with the last window's, if there was one.
void handover_read_place(const handover *h, window_place *where);

// Puts back the scroll positions and the text, the first time that it is called with the state at hand.
void handover_restore(handover *h, bus_ui *shown, ui_input input);

// Brings the file up to date.
void handover_save(handover *h, const bus_ui *shown, const window *w);
