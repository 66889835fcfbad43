// The login screen's dialog for finding the game's data.
#pragma once

#include "common/base/paths.h"
#include "uiproc/screens/controller/frame.h"

// A zeroed one is closed.
typedef struct {
    bool open;
    file_path folder;
    arena memory;
    const char **names; // of the folders in it
    size_t count, selected;
    bool holds_data;
} folder_browser;

// Opens it in `folder`, or at home if there is no such folder.
void folder_browser_open(frame *f, folder_browser *b, element *dialog, const char *folder);

// True when the player has just chosen b->folder.
bool folder_browser_run(frame *f, element *dialog, folder_browser *b);
