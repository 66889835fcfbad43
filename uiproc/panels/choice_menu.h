// A menu that opens inside a panel, and closes when it loses the focus.
#pragma once

#include "uiproc/screens/controller/frame.h"

typedef struct {
    const char *caption;
    icon icon;
    uint32_t action, target; // the caller's
} menu_choice;

typedef VECTOR(menu_choice) menu_choices;

// A zeroed one is closed.
typedef struct {
    bool open;
    size_t highlighted;
} choice_menu;

// Opens or closes the panel's MENU_CARD when `button` is clicked or `toggled` is set. True while it is open;
// then call choice_menu_run. Escape gives the focus to `home`.
bool choice_menu_is_open(frame *f, element *root, choice_menu *menu, element *button, bool toggled,
                         element *home);

// Returns the choice that has just been made, which closes the menu, or NULL.
const menu_choice *choice_menu_run(frame *f, element *root, choice_menu *menu, const menu_choices *choices,
                                   element *home);
