// The retail skin: screens mounted from the layouts, pictures and fonts in the game data.
#pragma once

#include "common/dat/set.h"
#include "uiproc/skin/ids/screens.h"
#include "uiproc/widgets/element.h"

typedef struct retail_skin retail_skin;

// `data` and `fonts` outlive the skin, and the skin outlives the elements that it mounts.
__attribute__((returns_nonnull)) retail_skin *retail_skin_open(dat_set *data, font_library *fonts);
void retail_skin_close(retail_skin *skin); // takes NULL

// A new tree for the screen. NULL when the data cannot provide it; `why` then names the file or element.
element *retail_skin_mount(retail_skin *skin, screen_kind screen, failure *why);
