// The pieces that the panels of objects share.
#pragma once

#include "uiproc/skin/modern.h"

enum { OBJECT_ROW_HEIGHT = 26, OBJECT_ICON_SIZE = 22, GAME_ICON_SIZE = 32 };

// Narrow enough for several to share the left column.
#define ACTION_BUTTON(...) SMALL_BUTTON(.look.margin = PAD(6, 0), __VA_ARGS__)
#define EXAMINE_BUTTON() SMALL_BUTTON(AS(OBJECT_EXAMINE), .icon = ICON_INFO, .tooltip = "Examine (E)")

element *modern_object_icon(float size); // an ITEM_ICON

// A row with an ITEM_ICON at the game's size, and beside it `name` as a heading over `note`.
element *modern_object_title(element *name, element *note);

// A row of an ITEM_ICON, an ITEM_NAME and an ITEM_NOTE.
element *modern_object_row(void);

// What search_box.h and choice_menu.h run. The menu stands at the top or the bottom of a stack.
element *modern_search_box(void);
element *modern_search_button(void); // for the header
element *modern_choice_menu(placement where);

element *modern_dragged_item(void); // a layer over the whole world screen
