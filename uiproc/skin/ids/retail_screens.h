// Whether the game data has what a screen needs to be shown in the retail skin.
#pragma once

#include "common/dat/layout.h"
#include "uiproc/skin/ids/screens.h"

// The screen's root after inheritance, owned by the set. NULL when its layout is missing or damaged or lacks
// an element that its controller needs; `why` then names it.
const dat_element *retail_screen_root(dat_set *set, screen_kind screen, failure *why);
