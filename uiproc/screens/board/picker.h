// The dialog in which the player chooses the board's server, account or subject, or when to be notified.
#pragma once

#include "common/store/ledger.h"
#include "uiproc/screens/controller/frame.h"

typedef enum {
    PICKER_CLOSED,
    PICKER_SERVER,
    PICKER_ACCOUNT,
    PICKER_SUBJECT,
    PICKER_NOTIFICATIONS
} picker_kind;

typedef struct {
    const char *name, *note;
    const char *key;    // the server, the account or the setting's value; empty lifts a filter
    uint32_t character; // for a subject
    bool in_force;
} picker_choice;

// A zeroed one is closed. Its choices are those of the moment when it opened.
typedef struct {
    picker_kind kind;
    arena memory;
    VECTOR(picker_choice) choices;
    size_t highlighted; // among those that the search finds
} board_picker;

// `root` is the board's.
void picker_open(frame *f, board_picker *picker, element *root, picker_kind kind, const ledger *l);
void picker_run(frame *f, board_picker *picker, element *root);
void picker_close(board_picker *picker);
