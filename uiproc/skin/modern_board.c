// The board in the modern skin: what surrounds its pages.
#include "uiproc/skin/modern_board.h"

enum { STRIP_HEIGHT = 58 }; // of the outlook, and of what stands in its place on other pages

#define TAB(...) BUTTON(.style = &STYLE_TAB, __VA_ARGS__)
#define QUIET(...) BUTTON(.style = &STYLE_QUIET, __VA_ARGS__)
#define PICKER_BUTTON(...) BUTTON(.max_width = 210, __VA_ARGS__)

static element *bar(void) {
    element *title = LABEL(.text = "All characters", .style = &STYLE_HEADING,
                           .look = {.ink = COLOR_GOLD_LIGHT, .margin.right = SPACE_L});
    element *quests =
        TAB(AS(BOARD_SHOW_QUESTS), .text = "Quests", .tooltip = "Where every character stands (Alt+1)");
    element *catalogue =
        TAB(AS(BOARD_SHOW_CATALOGUE), .text = "Catalogue", .tooltip = "Every contract in the game (Alt+2)");
    element *flags =
        TAB(AS(BOARD_SHOW_FLAGS), .text = "Flags", .tooltip = "A character's quest flags (Alt+3)");
    element *history =
        TAB(AS(BOARD_SHOW_HISTORY), .text = "History", .tooltip = "What has been completed (Alt+4)");
    element *notify = QUIET(AS(BOARD_NOTIFICATIONS), .text = "", .icon = ICON_CHAT,
                            .tooltip = "When the desktop tells you that a wait has ended (Alt+N)");
    element *refresh = QUIET(AS(BOARD_REFRESH), .text = "Refresh account", .icon = ICON_TURN_RIGHT,
                             .tooltip = "Visit each character of this account (Ctrl+R)");
    element *refresh_all =
        QUIET(AS(BOARD_REFRESH_ALL), .text = "Refresh all", .icon = ICON_TURN_RIGHT,
              .tooltip = "Visit the characters of every account whose password is remembered (Ctrl+Shift+R)");
    element *close = QUIET(AS(BOARD_CLOSE), .icon = ICON_CLOSE, .tooltip = "Close (Esc)");
    return ROW(.gap = SPACE_XS, CHILDREN(title, quests, catalogue, flags, history, SPACER, notify, refresh,
                                         refresh_all, close));
}

static element *toolbar(void) {
    element *search = SEARCH_ENTRY(AS(BOARD_SEARCH), .width = 240);
    element *server = PICKER_BUTTON(AS(BOARD_PICK_SERVER), .icon = ICON_SERVER, .text = "",
                                    .tooltip = "Choose a server (Alt+S)");
    element *account = PICKER_BUTTON(AS(BOARD_PICK_ACCOUNT), .icon = ICON_PEOPLE, .text = "",
                                     .tooltip = "Choose an account (Alt+A)");
    element *subject = PICKER_BUTTON(AS(BOARD_PICK_SUBJECT), .icon = ICON_PERSON, .text = "",
                                     .tooltip = "Choose a character (Alt+C)");
    element *favourites =
        BUTTON(AS(BOARD_ONLY_FAVOURITES), .text = "Favourites", .look.margin = {SPACE_XXL + 2, 0, SPACE_M, 0},
               .tooltip = "Show only favourites (Alt+F)", .padding.left = SPACE_S,
               CHILDREN(STACK(AS(BOARD_FAVOURITES_STAR), .width = SPACE_XL)));
    element *ready = BUTTON(AS(BOARD_ONLY_READY), .text = "Ready", .icon = ICON_CHECK,
                            .tooltip = "Show only what can be started now (Alt+R)");
    element *list = TAB(AS(BOARD_SHOW_LIST), .text = "List", .width = 64, .height = SMALL_CONTROL_HEIGHT,
                        .tooltip = "What is ready first, then what is next (Alt+G)");
    element *grid = TAB(AS(BOARD_SHOW_GRID), .text = "Grid", .width = 64, .height = SMALL_CONTROL_HEIGHT,
                        .tooltip = "A column for each character (Alt+G)");
    element *layouts =
        ROW(AS(BOARD_LAYOUTS), .style = &STYLE_WELL, .gap = 2, .padding = PAD(3, 3), CHILDREN(list, grid));
    return ROW(.gap = SPACE_S,
               CHILDREN(search, server, account, subject, favourites, ready, SPACER, layouts));
}

static element *ready_lines(const style *headline) {
    return COLUMN(.grow = 1, .pack = PLACE_CENTER,
                  CHILDREN(LABEL(AS(OUTLOOK_READY), .style = headline),
                           LABEL(AS(OUTLOOK_READY_NOTE), .style = &STYLE_DIM)));
}

static element *next_lines(void) {
    return COLUMN(.grow = 1, .pack = PLACE_CENTER,
                  CHILDREN(LABEL(AS(OUTLOOK_NEXT), .style = &STYLE_HEADING),
                           LABEL(AS(OUTLOOK_NEXT_NOTE), .style = &STYLE_DIM)));
}

static element *tile(icon picture, float share, element *lines) {
    return ROW(.style = &STYLE_PANEL, .grow = share, .gap = SPACE_M, .padding = PAD(SPACE_L, 0),
               CHILDREN(LABEL(.icon = picture, .look = {.ink = COLOR_FAINT, .type = TYPE_TITLE}), lines));
}

static element *outlook(void) {
    return ROW(
        AS(BOARD_OUTLOOK), .height = STRIP_HEIGHT, .gap = SPACE_M,
        CHILDREN(tile(ICON_CHECK, 3, ready_lines(&STYLE_HEADING)), tile(ICON_TURN_RIGHT, 2, next_lines())));
}

static element *knowledge(void) {
    element *text = PARAGRAPH(AS(BOARD_KNOWLEDGE_TEXT), .style = &STYLE_DIM, .align_y = PLACE_CENTER);
    element *ask = BUTTON(AS(BOARD_ASK), .text = "Ask the server", .icon = ICON_CHAT,
                          .tooltip = "List the flags again, with @myquests (F5)");
    element *strip = tile(ICON_PIN, 1, STACK(.grow = 1, CHILDREN(text)));
    element_add(strip, ask);
    return STACK(AS(BOARD_KNOWLEDGE), .height = STRIP_HEIGHT, CHILDREN(strip));
}

static element *foot(void) {
    element *rename =
        SMALL_BUTTON(AS(BOARD_RENAME_TIMER), .text = "Rename", .tooltip = "Rename this timer (F2)");
    element *remove =
        SMALL_BUTTON(AS(BOARD_REMOVE_TIMER), .text = "Remove", .tooltip = "Remove this timer (Delete)");
    element *add =
        SMALL_BUTTON(AS(BOARD_ADD_TIMER), .text = "Add a timer", .icon = ICON_PLUS, .tooltip = "Ctrl+N");
    element *forget = SMALL_BUTTON(AS(BOARD_FORGET), .text = "Forget character",
                                   .tooltip = "Take the selected character off the board (Delete)");
    element *copy = SMALL_BUTTON(AS(BOARD_COPY_LINK), .text = "Copy link",
                                 .tooltip = "Copy the address of this quest's page (Ctrl+C)");
    element *import =
        SMALL_BUTTON(AS(BOARD_IMPORT), .text = "Import names", .icon = ICON_SAVE,
                     .tooltip = "Read names and links from Oracle of Dereth's quests.csv (Ctrl+I)");
    return ROW(.height = SMALL_CONTROL_HEIGHT, .gap = SPACE_M,
               CHILDREN(SMALL_LABEL(AS(BOARD_FOOTNOTE), .grow = 1),
                        ROW(AS(BOARD_QUEST_ACTIONS), .gap = SPACE_S, CHILDREN(rename, remove, add, forget)),
                        ROW(AS(BOARD_FLAG_ACTIONS), .gap = SPACE_S, CHILDREN(copy, import))));
}

element *modern_board(void) {
    element *body = COLUMN(.gap = SPACE_M, .padding = PAD(SPACE_L, SPACE_M),
                           CHILDREN(toolbar(), ERROR_PARAGRAPH(.hidden = true), outlook(), knowledge(),
                                    modern_board_pages(), foot()));
    return STACK(AS(BOARD_ROOT), .modal = true,
                 CHILDREN(modern_screen(0, bar(), body), modern_board_picker(), modern_board_form()));
}

element *modern_board_card(void) {
    element *caption =
        ROW(CHILDREN(LABEL(.text = "All characters", .icon = ICON_PEOPLE, .style = &STYLE_LABEL, .grow = 1),
                     SMALL_LABEL(.text = "Ctrl+L")));
    element *lines =
        COLUMN(.grow = 1, .gap = SPACE_S,
               CHILDREN(caption, ready_lines(&STYLE_TITLE),
                        STACK(.style = &STYLE_RULE, .look.box.fill = COLOR_CHOSEN_LINE), next_lines()));
    return CHOICE_ROW(AS(LOGIN_OUTLOOK), .style = &STYLE_CARD, .width = 420, .height = 168,
                      .align_x = PLACE_START, .gap = SPACE_L,
                      .padding = {SPACE_XL, SPACE_L, SPACE_L, SPACE_M},
                      CHILDREN(lines, LABEL(.icon = ICON_RIGHT, .look.ink = COLOR_GOLD)));
}
