// Selecting and copying text, in an entry or a selectable wrapped text. Positions are byte offsets.
#pragma once

#include "uiproc/widgets/element_state.h"

bool selection_is_allowed(const element *e);
size_t selection_start(const element *e);
size_t selection_end(const element *e);
color selection_color(const element *e);
size_t selection_word_beside(const element *e, size_t at, bool back); // the next word boundary that way

void selection_select_all(element *e);
void selection_press(element *e, size_t at, const input_event *event);
void selection_drag(element *e, size_t at);
void selection_copy(const element *e, const input_clipboard *clipboard);
bool selection_key(element *e, const input_event *event, const input_clipboard *clipboard);
