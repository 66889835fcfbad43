// The keys that move the character while the view is in front.
#pragma once

#include "uiproc/screens/controller/frame.h"

// A zeroed one is ready.
typedef struct {
    uint32_t letters; // those that went down here, and not in a text field, and are still down
    held_keys sent;
    seconds repeat_at;
} view_keys;

// Tells statesvc of them. Returns those that should be moving the character now.
held_keys view_keys_run(view_keys *k, frame *f);
