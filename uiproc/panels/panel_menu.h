// The world screen's Panels menu, and the keys that open and close panels.
#pragma once

#include "uiproc/screens/controller/frame.h"

// `open` is the caller's to keep.
void panel_menu_run(frame *f, element *world_root, bool *open);
