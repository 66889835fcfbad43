// The screens that a skin provides, the ids of their elements in the game's layouts, and which of those each
// controller cannot do without.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef enum {
    SCREEN_LOGIN,
    SCREEN_WAIT, // connecting, or entering the world
    SCREEN_SELECT,
    SCREEN_CREATION,
    SCREEN_WORLD,
    SCREEN_CONTRACTS, // the panel within the world
    SCREEN_LEDGER,
    SCREEN_MESSAGE,         // a dialog with OK
    SCREEN_CONFIRM,         // with Yes and No
    SCREEN_TYPE_TO_CONFIRM, // and an entry
    SCREEN_NOTICES,         // toasts and banners, over everything
    SCREENS
} screen_kind;

typedef struct {
    uint32_t id;
    uint32_t container; // what it is found from: the root, another needed element, or a row template
    const char *name;
    uint32_t list; // for a row template, in place of a container: the list that it belongs to
} needed_element;

#define NEED(element, within)                                                                                \
    { .id = (element), .container = (within), .name = #element }
#define NEED_TEMPLATE(element, of)                                                                           \
    { .id = (element), .list = (of), .name = #element }

typedef struct {
    const char *name;
    uint32_t layout_enum; // in enum table 5; 0 when the layout is known only by its file
    uint32_t layout;      // the file in retail's data; 0 when retail has no such screen
    uint32_t root;
    const needed_element *needs; // containers before what they hold; ends with id 0
} screen_layout;

const screen_layout *screen_layout_of(screen_kind screen);

extern const needed_element creation_needs[];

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

// Elements that retail lacks have ids from here up. Creation's own start at the second.
enum { FIRST_OWN_ID = 0x7A000001, FIRST_OWN_CREATION_ID = 0x7B000001 };

enum {
    LOGIN_ROOT = FIRST_OWN_ID,
    LOGIN_OFFERED,
    LOGIN_SAVED,
    LOGIN_NONE_SAVED,
    LOGIN_FORGET,
    LOGIN_ADDRESS,
    LOGIN_ACCOUNT,
    LOGIN_PASSWORD,
    LOGIN_DATA_FOLDER,
    LOGIN_BROWSE,
    LOGIN_CONNECT,
    LOGIN_MODERN_SKIN,
    LOGIN_RETAIL_SKIN,
    LOGIN_EXIT,
    FOLDERS_DIALOG,
    FOLDERS_PATH,
    FOLDERS_UP,
    FOLDERS_LIST,
    FOLDERS_NONE,
    FOLDERS_NOTE,
    FOLDERS_CANCEL,
    FOLDERS_CHOOSE,

    WAIT_ROOT,
    WAIT_TITLE,
    WAIT_PROGRESS,
    WAIT_CANCEL,

    SELECT_ACCOUNT,
    SELECT_COUNT,
    SELECT_FREE_SLOT,

    WORLD_ROOT,
    WORLD_CHARACTER,
    WORLD_WHERE,
    WORLD_CONTRACTS,
    WORLD_CONTRACTS_SLOT,
    WORLD_LOG_OFF,
    PINNED,
    PINNED_NAME,
    PINNED_STATUS,
    PINNED_METER,
    PINNED_BEARING,
    PINNED_UNPIN,
    NEARBY_LIST,
    NEARBY_NONE,
    NEARBY_RADAR,
    NEARBY_ACTIVITY,
    NEARBY_USE,
    INVENTORY_LIST,
    INVENTORY_NONE,
    INVENTORY_USE,
    INVENTORY_GIVE,
    CHAT_LOG,
    CHAT_NONE,
    CHAT_ENTRY,

    CONTRACTS_COUNT,
    CONTRACTS_SEARCH,
    CONTRACTS_CLOSE,
    CONTRACTS_SHOW_ALL, // these four are in the order of contract_filter
    CONTRACTS_SHOW_IN_PROGRESS,
    CONTRACTS_SHOW_READY,
    CONTRACTS_SHOW_WAITING,
    CONTRACTS_NONE,
    CONTRACTS_ROW_METER,
    CONTRACTS_FOOT,
    CONTRACTS_DETAILS,
    CONTRACTS_NONE_SELECTED,
    CONTRACTS_TITLE,
    CONTRACTS_METER,
    CONTRACTS_CONTACT_BEARING,
    CONTRACTS_QUEST_BEARING,
    CONTRACTS_PIN,

    LEDGER_ROOT,
    LEDGER_SUMMARY,
    LEDGER_SEARCH,
    LEDGER_CLOSE,
    LEDGER_LIST,
    LEDGER_NONE,
    LEDGER_CHARACTER,
    LEDGER_SERVER,
    LEDGER_CONTRACT,
    LEDGER_STATUS,
    LEDGER_CONTACT,
    LEDGER_LOCATION,
    LEDGER_FOOT,
    LEDGER_FOOTNOTE,
    LEDGER_FORGET,
    LEDGER_CONFIRM,

    DIALOG_TITLE,
    DIALOG_ENTRY,

    NOTICES_ROOT,
    NOTICES_NEWEST_TOAST,
    NOTICES_OLDER_TOAST,
    NOTICES_OLDEST_TOAST,
    NOTICES_BANNER,

    // These serve on several screens.
    OPEN_LEDGER,
    ERROR_NOTE,
    OWN_SCROLLBAR,
    ITEM_ROW,
    ITEM_ICON,
    ITEM_NAME,
    ITEM_NOTE,
};

// States of our own, for widget_set_state. They say what something means; a style may give that a colour.
enum { TONE_GOOD = FIRST_OWN_ID, TONE_BAD, TONE_BUSY, TONE_WAITING, TONE_ARCANE, TONE_QUIET };
