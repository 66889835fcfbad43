// The screens and panels that a skin provides, and the ids of their elements. screens.def declares them.
#pragma once

#include "uiproc/skin/ids/needs.h"

typedef enum {
#define DECLARE_SCREEN(NAME, ...) SCREEN_##NAME,
#include "uiproc/skin/ids/screens.def"
    SCREENS
} screen_kind;

typedef struct {
    const char *name;
    uint32_t layout_enum; // in enum table 5; 0 when the layout is known only by its file
    uint32_t layout;      // the file in retail's data; 0 when retail has no such screen
    uint32_t root;
    const needed_element *needs; // containers before what they hold; ends with id 0
} screen_layout;

const screen_layout *screen_layout_of(screen_kind screen);

// Retail's ids.

enum {
    SELECT_ROOT = 0x1000039A,
    SELECT_WORLD_NAME = 0x1000039B,
    SELECT_LIST = 0x1000039D,
    SELECT_RESTORE = 0x1000039E,
    SELECT_DELETE = 0x1000039F,
    SELECT_CREATE = 0x100003A0,
    SELECT_ENTER = 0x100003A2,
    SELECT_LOG_OUT = 0x100003A3, // Credits, in retail
    SELECT_EXIT = 0x100003A4,
    SELECT_ROW = 0x100003A5,
};

enum {
    CONTRACTS_ROOT = 0x100005CD,
    CONTRACTS_BY_NAME = 0x100005CE,
    CONTRACTS_LIST = 0x100005CF,
    CONTRACTS_SCROLLBAR = 0x100005D0,
    CONTRACTS_ROW_NAME = 0x100005D1,
    CONTRACTS_ROW_STATUS = 0x100005D2,
    CONTRACTS_BY_STATUS = 0x100005D6,
    CONTRACTS_ROW = 0x100005D7,
    CONTRACTS_ABANDON = 0x100005DC,
    CONTRACTS_DESCRIPTION = 0x100005DE,
    CONTRACTS_STATUS = 0x100005DF,
    CONTRACTS_CONTACT = 0x100005E0,
    CONTRACTS_CONTACT_LOCATION = 0x100005E1,
    CONTRACTS_QUEST_LOCATION = 0x100005E2,
    CONTRACTS_TIMED = 0x100005E3,
};

enum {
    CONFIRM_ROOT = 0x15,
    CONFIRM_YES = 0x17,
    CONFIRM_NO = 0x19,
    MESSAGE_ROOT = 0x24,
    MESSAGE_OK = 0x26,
    DIALOG_FRAME = 0x3D,
    DIALOG_TEXT = 0x3E,
};

// The modern skin's ids: the common ones, and then those that screens.def declares.
#define ROOT(id) id,
#define RETAIL_ROOT(...)
#define ELEMENTS(...) __VA_ARGS__
#define ELEMENTS_LISTED_IN(table)
#define ELEMENT(id, container) id,
#define TEMPLATE(id, list) id,
#define REUSED(...)
#define REUSED_TEMPLATE(...)
enum {
    OPEN_LEDGER = FIRST_MODERN_ID,
    ERROR_NOTE,
    DEFAULT_SCROLLBAR,
    NOTICES_BANNER,
    PANEL_HEADER_ROW,
    PANEL_TABS,
    PANEL_CLOSE,
    ITEM_ROW,
    ITEM_ICON,
    ITEM_NAME,
    ITEM_NOTE,
#define DECLARE_SCREEN(NAME, name, title, root, elements) root elements
#include "uiproc/skin/ids/screens.def"
};
#undef ROOT
#undef RETAIL_ROOT
#undef ELEMENTS
#undef ELEMENTS_LISTED_IN
#undef ELEMENT
#undef TEMPLATE
#undef REUSED
#undef REUSED_TEMPLATE

// States for widget_set_state that say what something means. A modern style gives each a colour.
enum { TONE_GOOD = FIRST_MODERN_ID, TONE_BAD, TONE_BUSY, TONE_WAITING, TONE_ARCANE, TONE_QUIET };
