// The modern screens before the world: login, waiting and character select.
#include "uiproc/skin/modern.h"
#include "uiproc/widgets/controls.h"

enum { TALL_CONTROL_HEIGHT = 42, TALL_ROW_HEIGHT = 45 };

static element *ledger_button(void) {
    return BUTTON(AS(OPEN_LEDGER), .text = "All characters", .icon = ICON_PEOPLE, .style = &STYLE_QUIET,
                  .tooltip = "Every character's contracts, and when each can be done again");
}

static element *error_note(void) {
    return PARAGRAPH(AS(ERROR_NOTE), .style = &STYLE_ERROR_NOTE, .icon = ICON_WARNING);
}

static element *name_over_note(const style *name_style) {
    return COLUMN(.grow = 1, .pack = PLACE_CENTER,
                  HOLDING(LABEL(AS(ITEM_NAME), .style = name_style),
                          LABEL(AS(ITEM_NOTE), .style = &STYLE_SMALL)));
}

static element *offered_servers(void) {
    element *card = CHOICE_ROW(
        AS(ITEM_ROW), .style = &STYLE_CARD, .height = 62, .gap = SPACE_M, .padding = PAD(SPACE_L, 0),
        HOLDING(LABEL(.icon = ICON_PORTAL, .look = {.ink = COLOR_GOLD, .type = TYPE_TITLE}),
                name_over_note(&STYLE_HEADING), LABEL(.icon = ICON_RIGHT, .look.ink = COLOR_GOLD)));
    return SCROLL_LIST(AS(LOGIN_OFFERED), .gap = SPACE_S, TEMPLATES(card));
}

static element *saved_servers(void) {
    element *row =
        CHOICE_ROW(AS(ITEM_ROW), .padding = {.left = SPACE_S, .right = 2},
                   HOLDING(LABEL(AS(ITEM_NAME), .style = &STYLE_CELL, .icon = ICON_SERVER, .grow = 1),
                           LABEL(AS(ITEM_NOTE), .style = &STYLE_SMALL, .max_width = 130),
                           BUTTON(AS(LOGIN_FORGET), .icon = ICON_CLOSE, .style = &STYLE_QUIET,
                                  .height = SMALL_CONTROL_HEIGHT, .skips_focus = true,
                                  .tooltip = "Forget this account (Delete)")));
    return STACK(.style = &STYLE_WELL, .grow = 1, .padding = PAD(SPACE_XS, SPACE_XS),
                 HOLDING(SCROLL_LIST(AS(LOGIN_SAVED), TEMPLATES(row)),
                         modern_empty_state(LOGIN_NONE_SAVED, "LOGIN_NONE_SAVED", ICON_SERVER)));
}

static element *growing(element *e) {
    element_edit(e)->grow = 1;
    return e;
}

static element *login_form(void) {
    return COLUMN(
            .gap = SPACE_M,
            HOLDING(
                offered_servers(),
                LABEL(.text = "Connect to a server", .style = &STYLE_HEADING, .look.margin.top = SPACE_S),
                modern_field("Server", ENTRY(AS(LOGIN_ADDRESS), .placeholder = "host or host:port")),
                ROW(.gap = SPACE_M,
                    HOLDING(growing(modern_field("Account", ENTRY(AS(LOGIN_ACCOUNT)))),
                            growing(modern_field("Password", ENTRY(AS(LOGIN_PASSWORD), .secret = true))))),
                modern_field("Game data",
                             ENTRY(AS(LOGIN_DATA_FOLDER), .icon = ICON_FOLDER,
                                   .placeholder = "The folder that holds client_portal.dat",
                                   .tooltip = "Left empty, Arwic looks in the usual Wine and Lutris places")),
                BUTTON(AS(LOGIN_CONNECT), .text = "Connect", .style = &STYLE_PRIMARY,
                       .height = TALL_CONTROL_HEIGHT),
                LABEL(.text = "Saved accounts", .style = &STYLE_HEADING, .look.margin.top = SPACE_S),
                saved_servers()));
}

// What lies over the landscape: two lines at the top, any error below them, and `links` along the bottom.
static element *banner(element *title, element *subtitle, element *links) {
    element *error = error_note();
    element_edit(error)->align_x = PLACE_START;
    element_edit(error)->max_width = 560;
    element_edit(links)->padding.left = -SPACE_M; // so that the first icon lines up with the title
    return COLUMN(.gap = SPACE_XL, HOLDING(COLUMN(HOLDING(title, subtitle)), error, SPRING, links));
}

element *modern_login(void) {
    element *links =
        ROW(.gap = SPACE_XS,
            HOLDING(ledger_button(),
                    BUTTON(AS(LOGIN_EXIT), .text = "Exit", .icon = ICON_EXIT, .style = &STYLE_QUIET), SPRING,
                    LABEL(.text = "Skin", .style = &STYLE_DIM, .look.ink = COLOR_FAINT,
                          .look.margin.right = SPACE_S),
                    BUTTON(AS(LOGIN_MODERN_SKIN), .text = "Modern", .style = &STYLE_TAB),
                    BUTTON(AS(LOGIN_RETAIL_SKIN), .text = "Retail", .style = &STYLE_TAB,
                           .tooltip = "The game's own character screens, contract panel and dialogs, from "
                                      "your game data")));
    return modern_threshold(
        LOGIN_ROOT,
        banner(LABEL(.text = "Arwic", .style = &STYLE_DISPLAY),
               LABEL(.text = "Characters and contracts for Asheron's Call", .style = &STYLE_LEAD), links),
        login_form());
}

element *modern_wait(void) {
    element *root = STACK(
        AS(WAIT_ROOT), .padding = {.top = 150},
        HOLDING(COLUMN(.max_width = 640, .gap = SPACE_M,
                       HOLDING(LABEL(AS(WAIT_TITLE), .style = &STYLE_TITLE, .look.horizontal = PLACE_CENTER),
                               PARAGRAPH(AS(WAIT_PROGRESS), .style = &STYLE_LEAD,
                                         .look = {.horizontal = PLACE_CENTER, .margin.bottom = SPACE_M}),
                               BUTTON(AS(WAIT_CANCEL), .text = "Cancel", .width = 120,
                                      .align_x = PLACE_CENTER)))));
    set_painter(root, paint_landscape, NULL);
    return root;
}

static element *character_list(void) {
    element *row =
        CHOICE_ROW(AS(SELECT_ROW), .height = TALL_ROW_HEIGHT, .gap = SPACE_M,
                   HOLDING(LABEL(.icon = ICON_PERSON, .style = &STYLE_CELL, .look.type = TYPE_TITLE),
                           name_over_note(&STYLE_STRONG)));
    element *free_slot = BUTTON(AS(SELECT_FREE_SLOT), .style = &STYLE_VACANCY, .icon = ICON_PLUS, .text = "",
                                .height = TALL_ROW_HEIGHT);
    return STACK(.style = &STYLE_WELL, .grow = 1, .padding = PAD(SPACE_XS, SPACE_XS),
                 HOLDING(SCROLL_LIST(AS(SELECT_LIST), .gap = 2, TEMPLATES(row, free_slot))));
}

element *modern_select(void) {
    element *links =
        ROW(.gap = SPACE_XS,
            HOLDING(ledger_button(),
                    BUTTON(AS(SELECT_LOG_OUT), .text = "Log out", .icon = ICON_SERVER, .style = &STYLE_QUIET),
                    BUTTON(AS(SELECT_EXIT), .text = "Exit", .icon = ICON_EXIT, .style = &STYLE_QUIET)));
    element *side =
        COLUMN(.gap = SPACE_M,
               HOLDING(
                   ROW(HOLDING(LABEL(.text = "Characters", .style = &STYLE_TITLE, .grow = 1),
                               LABEL(AS(SELECT_COUNT), .style = &STYLE_BADGE, .align_y = PLACE_CENTER))),
                   character_list(),
                   ROW(.gap = SPACE_M,
                       HOLDING(BUTTON(AS(SELECT_CREATE), .text = "Create", .icon = ICON_PLUS, .grow = 1),
                               BUTTON(AS(SELECT_DELETE), .text = "Delete", .icon = ICON_TRASH,
                                      .style = &STYLE_DANGER, .grow = 1),
                               BUTTON(AS(SELECT_RESTORE), .text = "Restore", .icon = ICON_UNDO, .grow = 1))),
                   BUTTON(AS(SELECT_ENTER), .text = "Enter the world", .style = &STYLE_PRIMARY,
                          .height = TALL_CONTROL_HEIGHT)));
    return modern_threshold(SELECT_ROOT,
                            banner(LABEL(AS(SELECT_WORLD_NAME), .style = &STYLE_DISPLAY),
                                   LABEL(AS(SELECT_ACCOUNT), .style = &STYLE_LEAD), links),
                            side);
}
