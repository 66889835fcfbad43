// Lists, of which only the rows in view exist as elements.
#pragma once

#include "uiproc/widgets/element_state.h"

float list_natural_height(const element *list);
void list_update_scroll(element *list, float view); // for a view of this height
rect list_row_box(const element *list, const element *row, rect area);
bool list_has_its_rows(const element *e); // whether the rows that exist are the rows in view

void list_pick(element *list, size_t index, bool activate);
bool list_key(element *list, int key); // true if it took the key
