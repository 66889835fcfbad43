// What the panels that come and go with the game share.
#pragma once

#include "uiproc/screens/controller/frame.h"

// Gives `first` the focus when `opened_at` differs from `*seen_at`, which is the controller's to keep;
// `first` may be NULL. True when Escape is pressed to close the panel. Neither happens while the player is
// typing.
bool passing_panel_run(frame *f, seconds opened_at, seconds *seen_at, element *first);
