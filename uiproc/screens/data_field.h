// The field in which the player names the game's data, with its button and dialog for browsing.
#pragma once

#include "common/store/settings.h"
#include "uiproc/screens/folder_browser.h"

typedef struct {
    folder_browser browser;
    bool awaits_setup; // the window can open before the launcher has named the folder
} data_field;

// Starts it from the folder named at the start, or else the one in the settings.
void data_field_open(frame *f, element *root, data_field *self, const settings *saved);

// True when the player has just changed it. While its dialog is open it takes every key.
bool data_field_run(frame *f, element *root, data_field *self);

// Checks the folder and saves it in the settings; with none typed, searches the usual places. Returns it as
// a command names it. On failure it returns NULL and takes the focus.
const char *data_field_accept(frame *f, element *root, const settings *saved, failure *why);
