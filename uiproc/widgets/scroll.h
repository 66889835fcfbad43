// Scrolling, which lists and wrapped texts share.
#pragma once

#include "uiproc/widgets/element_state.h"

bool scroll_is_possible(const element *e);
void scroll_to(element *e, float offset);
double scroll_fraction(const element *e); // 0 at the start, and 1 at the end

// Records the heights of the content and of the view, and keeps the offset within them.
void scroll_set_extent(element *e, float content, float view);
