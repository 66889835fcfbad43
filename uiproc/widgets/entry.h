// One line of editable text.
#pragma once

#include "uiproc/widgets/element_state.h"

const char *entry_display(const element *e, arena *memory); // the text, masked if it is secret
size_t entry_offset_at(const element *e, point at);
bool entry_key(element *e, const input_event *event,
               const input_clipboard *clipboard); // true if it took the key
void entry_place(element *e);                     // scrolls the caret into view
void entry_paint(draw_list *list, const element *e);
