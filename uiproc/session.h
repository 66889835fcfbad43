// The interface attached to the bus: what a window and a screenshot have in common.
#pragma once

#include "common/bus/client.h"
#include "uiproc/options.h"
#include "uiproc/screens/ui.h"

typedef struct {
    bus_client *bus;
    font_library *fonts;
    ui *ui;
    bool only_looking; // the interface's commands are dropped
    bool answered;     // a reply has come since the interface last ran
    const char *elements_path;
    char *elements; // as last saved
} session;

// Does not wait for the bus. The session must not move, and must be closed even if this fails.
bool session_connect(session *s, failure *why);

// Makes the interface of a connected session.
bool session_start(session *s, const options *given, input_clipboard clipboard, failure *why);
void session_close(session *s);

// Runs the interface on the bus's state, now. `input` need only hold the size and the events.
ui_output session_run(session *s, ui_input input);

// Brings the --elements file up to date, if there is one.
bool session_save_elements(session *s, failure *why);
