// The search box over a list of objects. In a short panel it stays folded behind a button until it is wanted.
#pragma once

#include "uiproc/screens/controller/frame.h"

// Runs the panel's SEARCH_BOX, which shows `search`. Returns the new text when the player changes it, or
// NULL.
const char *search_box_run(frame *f, element *root, element *list, const char *search);

// The same with a SEARCH_BUTTON. `unfolded` is the controller's to keep.
const char *search_box_run_folding(frame *f, element *root, element *list, const char *search,
                                   bool *unfolded);
