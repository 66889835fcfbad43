// The interface attached to the bus: what a window and a screenshot have in common.
#pragma once

#include "common/bus/client.h"
#include "uiproc/options.h"
#include "uiproc/screens/overlay_ui.h"

typedef struct {
    bus_client *bus;
    font_library *fonts;
    ui *ui;
    overlay_ui *overlay;
    bool read_only; // the interface's commands are dropped
    uint64_t
        news; // rises with each reply and change of state, so that each window can tell what it has shown
    const char *elements_path;
    bool lists_overlay; // in that file, instead of the main window
    char *elements;     // as last saved
} bus_ui;

// Does not wait for the bus. `s` must not move, and must be closed even if this fails.
bool bus_ui_connect(bus_ui *s, failure *why);

// Makes the interface, after bus_ui_connect.
bool bus_ui_start(bus_ui *s, const options *given, input_clipboard clipboard, failure *why);
void bus_ui_close(bus_ui *s);

// Runs the interface on the bus's state, now. `input` need only hold the size and the events.
ui_output bus_ui_run(bus_ui *s, ui_input input);

// The same for the overlay, which needs only the scale and the events.
overlay_output bus_ui_run_overlay(bus_ui *s, ui_input input, bool on_wayland);

// Brings the --elements file up to date, if there is one.
bool bus_ui_save_elements(bus_ui *s, failure *why);
