// What a controller is, and what it is given each time it runs. It shows the state and sends commands; the
// elements come from whichever skin is in use.
#pragma once

#include "proto/bus/message.h"
#include "proto/bus/state.h"
#include "uiproc/draw/input.h"
#include "uiproc/skin/skin.h"
#include "uiproc/widgets/widget.h"

typedef struct ui ui;

typedef struct {
    ui *ui;
    const app_state *state;
    skin *skin; // the one in use; skin_data() is the game data, or NULL
    seconds now;
    arena *memory;  // lasts until the frame has been drawn
    bool connected; // to statesvc
    bool opened;    // this is the controller's first run on these elements
    // The state shows every command sent so far. Copy state into an entry only then, or its late echo
    // would undo what has been typed since.
    bool settled;
    input_event key; // a key or character that no element wanted; use took_key
} frame;

typedef struct {
    size_t size; // of `own`, which starts zeroed and goes with the elements
    void (*run)(frame *f, element *root, void *own);
    void (*release)(void *own); // may be NULL
} controller;

void send_command(frame *f, const message *command);

// Asks for another frame by then, for something that changes with time.
void wake_at(frame *f, seconds when);

// A toast in this window alone, for what statesvc knows nothing of: a file that could not be saved.
__attribute__((format(printf, 3, 4))) void notify(frame *f, bool error, const char *format, ...);

// Whether this key was pressed with exactly these modifiers and nobody has used it. Never while a dialog is
// open over the controller's screen.
bool took_key(frame *f, int key, unsigned modifiers);

// Saves the server and account in the settings once the login just sent has worked.
void remember_login(frame *f);

void quit(frame *f);

extern const controller login_controller, wait_controller, select_controller, creation_controller;
extern const controller world_controller, contracts_controller, ledger_controller;
extern const controller dialog_controller, question_controller;

screen_kind screen_of_dialog(const app_state *s); // what dialog_controller needs just now
