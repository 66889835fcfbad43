// Small line drawings for buttons and labels.
#pragma once

#include "uiproc/draw/list.h"

typedef enum {
    ICON_NONE,
    ICON_LEFT,
    ICON_RIGHT,
    ICON_UP,
    ICON_PLUS,
    ICON_MINUS,
    ICON_CLOSE,
    ICON_CHECK,
    ICON_SEARCH,
    ICON_ZOOM_IN,
    ICON_ZOOM_OUT,
    ICON_TURN_LEFT,
    ICON_TURN_RIGHT,
    ICON_UNDO,
    ICON_REDO,
    ICON_LOCKED,
    ICON_UNLOCKED,
    ICON_DICE,
    ICON_HELP,
    ICON_WARNING,
    ICON_SAVE,
    ICON_FOLDER,
    ICON_PIN,
    ICON_SCROLL,
    ICON_PERSON,
    ICON_PEOPLE,
    ICON_CREATURE,
    ICON_PORTAL,
    ICON_CRATE,
    ICON_BAG,
    ICON_BOOK,
    ICON_COINS,
    ICON_DOOR,
    ICON_FILTER,
    ICON_LIST,
    ICON_MORE,
    ICON_SHIRT,
    ICON_WEIGHT,
    ICON_COMPASS,
    ICON_EYE,
    ICON_SERVER,
    ICON_CHAT,
    ICON_EXIT,
    ICON_TRASH,
    ICON_PANELS,
    ICONS
} icon;

// Draws it as large as fits, in the middle of `area`.
void draw_icon(draw_list *list, rect area, icon which, color ink);
