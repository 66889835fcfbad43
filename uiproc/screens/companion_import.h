// The dialog that imports a list of servers. The window reads the list, and statesvc stores it.
#pragma once

#include <glob.h>

#include "uiproc/screens/controller/frame.h"

// A zeroed one is closed.
typedef struct {
    bool open;
    bool done;    // the file in the entry has been imported
    glob_t found; // the lists in the usual places
    size_t selected;
} import_dialog;

void companion_import_open(frame *f, element *dialog, import_dialog *self);

// True when it has just closed. While it is open it takes every key.
bool companion_import_run(frame *f, element *dialog, import_dialog *self);

void companion_import_free(import_dialog *self);
