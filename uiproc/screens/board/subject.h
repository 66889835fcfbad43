// The character whose catalogue and flags the board shows, and how much is known of its flags.
#pragma once

#include "common/store/ledger.h"
#include "uiproc/screens/controller/frame.h"

// It lasts for one run of the controller.
typedef struct {
    bool in_play;
    const ledger_character *stored; // NULL if the ledger lacks it
    board_character character;      // its id is 0 if there is nobody
    const char *name;
} board_subject;

board_subject subject_find(const frame *f, const ledger *l);

// Whether the session's own flags are the ones to show, and not the ledger's.
bool subject_has_session_flags(const frame *f, const board_subject *subject);

// Fills BOARD_KNOWLEDGE, and asks the server when its button is pressed. `command_off` is what the ledger
// says of the subject's server.
void subject_run_knowledge(frame *f, element *root, const board_subject *subject, bool command_off);
