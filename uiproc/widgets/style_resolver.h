// Works out each element's look, font and visibility from its style and state.
#pragma once

#include "uiproc/widgets/element_state.h"

void style_resolver_run(element *root, font_library *fonts, bool focus_shown);
