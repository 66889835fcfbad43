// Where each screen is in the game's layouts, and the elements that its controller binds.
#include "uiproc/skin/ids/screens.h"

#include "uiproc/skin/ids/creation_elements.h"

static const needed_element NOTHING_NEEDED[] = {{0}};

static const needed_element SELECT_NEEDS[] = {
    NEED(SELECT_WORLD_NAME, SELECT_ROOT),   NEED(SELECT_LIST, SELECT_ROOT),
    NEED_TEMPLATE(SELECT_ROW, SELECT_LIST), NEED(SELECT_RESTORE, SELECT_ROOT),
    NEED(SELECT_DELETE, SELECT_ROOT),       NEED(SELECT_CREATE, SELECT_ROOT),
    NEED(SELECT_ENTER, SELECT_ROOT),        NEED(SELECT_LOG_OUT, SELECT_ROOT),
    NEED(SELECT_EXIT, SELECT_ROOT),         {0},
};

// What retail binds in gmContractsUI::PostInit (0x00497E40).
static const needed_element CONTRACTS_NEEDS[] = {
    NEED(CONTRACTS_BY_NAME, CONTRACTS_ROOT),
    NEED(CONTRACTS_BY_STATUS, CONTRACTS_ROOT),
    NEED(CONTRACTS_LIST, CONTRACTS_ROOT),
    NEED(CONTRACTS_SCROLLBAR, CONTRACTS_ROOT),
    NEED_TEMPLATE(CONTRACTS_ROW, CONTRACTS_LIST),
    NEED(CONTRACTS_ROW_NAME, CONTRACTS_ROW),
    NEED(CONTRACTS_ROW_STATUS, CONTRACTS_ROW),
    NEED(CONTRACTS_STATUS, CONTRACTS_ROOT),
    NEED(CONTRACTS_CONTACT, CONTRACTS_ROOT),
    NEED(CONTRACTS_CONTACT_LOCATION, CONTRACTS_ROOT),
    NEED(CONTRACTS_QUEST_LOCATION, CONTRACTS_ROOT),
    NEED(CONTRACTS_DESCRIPTION, CONTRACTS_ROOT),
    NEED(CONTRACTS_TIMED, CONTRACTS_ROOT),
    NEED(CONTRACTS_ABANDON, CONTRACTS_ROOT),
    {0},
};

static const needed_element MESSAGE_NEEDS[] = {
    NEED(DIALOG_TEXT, MESSAGE_ROOT), NEED(MESSAGE_OK, MESSAGE_ROOT), {0}};

static const needed_element CONFIRM_NEEDS[] = {
    NEED(DIALOG_TEXT, CONFIRM_ROOT), NEED(CONFIRM_YES, CONFIRM_ROOT), NEED(CONFIRM_NO, CONFIRM_ROOT), {0}};

static const screen_layout LAYOUTS[SCREENS] = {
    [SCREEN_LOGIN] = {"login", .root = LOGIN_ROOT, .needs = NOTHING_NEEDED},
    [SCREEN_WAIT] = {"wait", .root = WAIT_ROOT, .needs = NOTHING_NEEDED},
    [SCREEN_SELECT] = {"character select", 0x10000005, 0x21000004, SELECT_ROOT, SELECT_NEEDS},
    [SCREEN_CREATION] = {"creation", 0x10000039, 0x21000038, CREATION_ROOT, creation_needs},
    [SCREEN_WORLD] = {"world", .root = WORLD_ROOT, .needs = NOTHING_NEEDED},
    [SCREEN_CONTRACTS] = {"contracts", 0, 0x21000069, CONTRACTS_ROOT, CONTRACTS_NEEDS},
    [SCREEN_LEDGER] = {"all characters", .root = LEDGER_ROOT, .needs = NOTHING_NEEDED},
    [SCREEN_MESSAGE] = {"message dialog", 2, 0x2100003C, MESSAGE_ROOT, MESSAGE_NEEDS},
    [SCREEN_CONFIRM] = {"confirmation dialog", 2, 0x2100003C, CONFIRM_ROOT, CONFIRM_NEEDS},
    [SCREEN_TYPE_TO_CONFIRM] = {"dialog with an entry", .root = CONFIRM_ROOT, .needs = CONFIRM_NEEDS},
    [SCREEN_NOTICES] = {"notices", .root = NOTICES_ROOT, .needs = NOTHING_NEEDED},
};

const screen_layout *screen_layout_of(screen_kind screen) { return &LAYOUTS[screen]; }
