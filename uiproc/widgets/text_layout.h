// Measures, wraps and draws an element's text, with its icon.
#pragma once

#include "uiproc/widgets/element_state.h"

rect text_layout_area(const element *e); // the box, less the margins and the icon
float text_layout_width(element *e);
float text_layout_height(element *e, float width);
bool text_layout_is_truncated(element *e);
void text_layout_update(element *e); // wraps the text to the element's box; the element must have a font

void text_layout_paint(draw_list *list, const element *e);
void text_layout_paint_icon(draw_list *list, const element *e, float text_left, color ink);

size_t text_layout_offset_at(const element *e, point at);    // of the nearest boundary between characters
const char *text_layout_link_at(const element *e, point at); // or NULL
