// The pieces of the board in the modern skin.
#pragma once

#include "uiproc/skin/modern.h"

element *modern_board_pages(void); // a stack of them all
element *modern_board_picker(void);
element *modern_board_form(void);

// What is ready and what is next, as a card for the login screen.
element *modern_board_card(void);
