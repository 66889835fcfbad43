// The modern screens before the world: login, waiting and character select.
#include "uiproc/skin/modern_lobby.h"

#include "uiproc/skin/modern_board.h"
#include "uiproc/widgets/widget.h"

enum { CARD_HEIGHT = 62, SLOT_HEIGHT = 45, SIDE_WIDTH = 440, NOTE_WIDTH = 560, FIGURE_WIDTH = 340 };

#define SUBHEADING(caption) LABEL(.text = caption, .style = &STYLE_HEADING, .look.margin.top = SPACE_S)
#define CARD(picture, words, ...)                                                                            \
    CHOICE_ROW(.style = &STYLE_CARD, .height = CARD_HEIGHT, .gap = SPACE_M, .padding = PAD(SPACE_L, 0),      \
               CHILDREN(LABEL(.icon = picture, .look = {.ink = COLOR_GOLD, .type = TYPE_TITLE}), words,      \
                        LABEL(.icon = ICON_RIGHT, .look.ink = COLOR_GOLD)),                                  \
               __VA_ARGS__)

element *modern_lobby(const lobby_parts *parts) {
    element *error = ERROR_PARAGRAPH(.align_x = PLACE_START, .max_width = NOTE_WIDTH);
    element *top =
        COLUMN(.gap = SPACE_XL, CHILDREN(COLUMN(CHILDREN(parts->title, parts->subtitle)), parts->lead));
    element *view =
        COLUMN(.grow = 1, .gap = SPACE_XL, .padding = {2 * SPACE_XL, 2 * SPACE_XL, SPACE_XL, SPACE_XL},
               CHILDREN(top, error, STACK(.grow = 1, CHILDREN(parts->picture)), parts->links));
    widget_set_painter(view, modern_paint_landscape, NULL);
    return ROW(
        CHILDREN(view, STACK(.style = &STYLE_BAR, .width = parts->side_width ? parts->side_width : SIDE_WIDTH,
                             .padding = PAD(SPACE_XXL, SPACE_XL), CHILDREN(parts->side))));
}

static element *name_over_note(const style *name_style) {
    element *name = LABEL(AS(ITEM_NAME), .style = name_style),
            *note = LABEL(AS(ITEM_NOTE), .style = &STYLE_SMALL);
    return COLUMN(.grow = 1, .pack = PLACE_CENTER, CHILDREN(name, note));
}

static element *offered_servers(void) {
    element *card = CARD(ICON_PORTAL, name_over_note(&STYLE_HEADING), AS(ITEM_ROW));
    return SCROLL_LIST(AS(LOGIN_OFFERED), .gap = SPACE_S, TEMPLATES(card));
}

static element *saved_accounts(void) {
    element *server = LABEL(AS(ITEM_NAME), .style = &STYLE_CELL, .icon = ICON_SERVER, .grow = 1);
    element *account = LABEL(AS(ITEM_NOTE), .style = &STYLE_SMALL, .max_width = 130);
    element *forget = LINK(AS(LOGIN_FORGET), .icon = ICON_CLOSE, .height = SMALL_CONTROL_HEIGHT,
                           .skips_focus = true, .tooltip = "Forget this account (Delete)");
    element *row =
        CHOICE_ROW(AS(ITEM_ROW), .padding = {.left = SPACE_S, .right = 2}, CHILDREN(server, account, forget));
    return WELL(SCROLL_LIST(AS(LOGIN_SAVED), TEMPLATES(row)), EMPTY_STATE(LOGIN_NONE_SAVED, ICON_SERVER));
}

static element *companion_card(void) {
    element *name = LABEL(.text = "Beside my game", .style = &STYLE_HEADING);
    element *note = SMALL_LABEL(.text = "Track contracts as you play in your usual client");
    return CARD(ICON_COMPASS, COLUMN(.grow = 1, .pack = PLACE_CENTER, CHILDREN(name, note)),
                AS(LOGIN_COMPANION), .tooltip = "Ctrl+B");
}

element *modern_data_field(void) {
    element *folder =
        ENTRY(AS(LOGIN_DATA_FOLDER), .grow = 1, .placeholder = "The folder of client_portal.dat",
              .tooltip = "Left empty, Arwic looks in the usual Wine and Lutris places");
    element *browse = BUTTON(AS(LOGIN_BROWSE), .icon = ICON_FOLDER, .tooltip = "Look for the folder");
    return modern_field("Game data", ROW(.gap = SPACE_S, CHILDREN(folder, browse)));
}

static element *remember_box(void) {
    enum { MARK_SIZE = 18 };
    element *mark =
        LABEL(AS(LOGIN_REMEMBER_MARK), .style = &STYLE_BUTTON, .width = MARK_SIZE, .height = MARK_SIZE,
              .align_y = PLACE_CENTER, .look = {.ink = COLOR_GOLD, .type = TYPE_SMALL});
    return CHOICE_ROW(AS(LOGIN_REMEMBER), .height = SMALL_CONTROL_HEIGHT, .gap = SPACE_S,
                      .padding = PAD(SPACE_XS, 0), .align_x = PLACE_START,
                      .tooltip = "In the desktop's keyring, once the login has succeeded",
                      CHILDREN(mark, LABEL(.text = "Remember the password", .style = &STYLE_DIM)));
}

static element *login_form(void) {
    element *server = modern_field(
        "Server", ENTRY(AS(LOGIN_ADDRESS), .placeholder = "A known server's name, or host:port"));
    element *account = modern_field("Account", ENTRY(AS(LOGIN_ACCOUNT)));
    element *password = modern_field("Password", ENTRY(AS(LOGIN_PASSWORD), .secret = true));
    element_edit(account)->grow = 1;
    element_edit(password)->grow = 1;
    return COLUMN(.gap = SPACE_M,
                  CHILDREN(COLUMN(.gap = SPACE_S, CHILDREN(offered_servers(), companion_card())),
                           SUBHEADING("Connect to a server"), server,
                           ROW(.gap = SPACE_M, CHILDREN(account, password)), modern_data_field(),
                           remember_box(), MAIN_BUTTON(AS(LOGIN_CONNECT), .text = "Connect"),
                           SUBHEADING("Saved accounts"), saved_accounts()));
}

element *modern_folder_dialog(void) {
    element *row =
        CHOICE_ROW(AS(ITEM_ROW), CHILDREN(LABEL(AS(ITEM_NAME), .style = &STYLE_CELL, .icon = ICON_FOLDER)));
    element *path =
        ROW(.gap = SPACE_M,
            CHILDREN(BUTTON(AS(FOLDERS_UP), .icon = ICON_UP, .tooltip = "Up a folder (Backspace)"),
                     LABEL(AS(FOLDERS_PATH), .grow = 1)));
    element *answers =
        ROW(.gap = SPACE_S,
            CHILDREN(LABEL(AS(FOLDERS_NOTE), .style = &STYLE_DIM, .grow = 1),
                     BUTTON(AS(FOLDERS_CANCEL), .text = "Cancel"),
                     BUTTON(AS(FOLDERS_CHOOSE), .text = "Use this folder", .style = &STYLE_PRIMARY)));
    element *title =
        LABEL(.text = "Find the game's data", .style = &STYLE_HEADING, .look.ink = COLOR_GOLD_LIGHT);
    element *list =
        WELL(SCROLL_LIST(AS(FOLDERS_LIST), TEMPLATES(row)), EMPTY_STATE(FOLDERS_NONE, ICON_FOLDER));
    return modern_dialog_layer(FOLDERS_DIALOG, 640,
                               COLUMN(.height = 460, .gap = SPACE_M, CHILDREN(title, path, list, answers)));
}

element *modern_login(void) {
    element *modern = BUTTON(AS(LOGIN_MODERN_SKIN), .text = "Modern", .style = &STYLE_TAB);
    element *retail = BUTTON(
        AS(LOGIN_RETAIL_SKIN), .text = "Retail", .style = &STYLE_TAB,
        .tooltip = "The game's own character screens, contract panel and dialogs, from your game data");
    element *caption = LABEL(.text = "Skin", .look = {.ink = COLOR_FAINT, .margin.right = SPACE_S});
    element *links = LINKS(modern_ledger_button(), LINK(AS(LOGIN_EXIT), .text = "Exit", .icon = ICON_EXIT),
                           SPACER, caption, modern, retail);
    element *title = LABEL(.text = "Arwic", .style = &STYLE_DISPLAY);
    element *subtitle = LABEL(.text = "Characters and contracts for Asheron's Call", .style = &STYLE_LEAD);
    lobby_parts parts = {.title = title,
                         .subtitle = subtitle,
                         .lead = modern_board_card(),
                         .links = links,
                         .side = login_form()};
    return STACK(AS(LOGIN_ROOT), CHILDREN(modern_lobby(&parts), modern_folder_dialog()));
}

element *modern_wait(void) {
    element *title = LABEL(AS(WAIT_TITLE), .style = &STYLE_TITLE, .look.horizontal = PLACE_CENTER);
    element *progress = PARAGRAPH(AS(WAIT_PROGRESS), .style = &STYLE_LEAD,
                                  .look = {.horizontal = PLACE_CENTER, .margin.bottom = SPACE_M});
    element *cancel = BUTTON(AS(WAIT_CANCEL), .text = "Cancel", .width = 120, .align_x = PLACE_CENTER);
    element *contents = COLUMN(.max_width = NOTE_WIDTH, .gap = SPACE_M, CHILDREN(title, progress, cancel));
    element *root = STACK(AS(WAIT_ROOT), .padding.top = 150, CHILDREN(contents));
    widget_set_painter(root, modern_paint_landscape, NULL);
    return root;
}

static element *character_list(void) {
    element *portrait = LABEL(.icon = ICON_PERSON, .style = &STYLE_CELL, .look.type = TYPE_TITLE);
    element *row = CHOICE_ROW(AS(SELECT_ROW), .height = SLOT_HEIGHT, .gap = SPACE_M,
                              CHILDREN(portrait, name_over_note(&STYLE_STRONG)));
    element *free_slot = BUTTON(AS(SELECT_FREE_SLOT), .style = &STYLE_EMPTY_SLOT, .icon = ICON_PLUS,
                                .text = "", .height = SLOT_HEIGHT);
    return WELL(SCROLL_LIST(AS(SELECT_LIST), .gap = 2, TEMPLATES(row, free_slot)));
}

static element *character_panel(void) {
    element *title = LABEL(.text = "Characters", .style = &STYLE_TITLE, .grow = 1);
    element *count = LABEL(AS(SELECT_COUNT), .style = &STYLE_BADGE, .align_y = PLACE_CENTER);
    element *create = BUTTON(AS(SELECT_CREATE), .text = "Create", .icon = ICON_PLUS, .grow = 1);
    element *remove =
        BUTTON(AS(SELECT_DELETE), .text = "Delete", .icon = ICON_TRASH, .style = &STYLE_DANGER, .grow = 1);
    element *keep = BUTTON(
        AS(SELECT_SAVE_BUILD), .text = "Build", .icon = ICON_SAVE, .grow = 1,
        .tooltip = "Save this character's start and looks as a build, to create it again on any server (B)");
    element *restore = BUTTON(AS(SELECT_RESTORE), .text = "Restore", .icon = ICON_UNDO, .grow = 1);
    return COLUMN(.gap = SPACE_M, CHILDREN(ROW(CHILDREN(title, count)), character_list(),
                                           ROW(.gap = SPACE_M, CHILDREN(create, keep, remove, restore)),
                                           MAIN_BUTTON(AS(SELECT_ENTER), .text = "Enter the world")));
}

element *modern_select(void) {
    element *links =
        LINKS(modern_ledger_button(),
              LINK(AS(SELECT_REFRESH), .text = "Refresh", .icon = ICON_TURN_RIGHT,
                   .tooltip = "Visit each character, to bring All characters up to date (Ctrl+R)"),
              LINK(AS(SELECT_LOG_OUT), .text = "Log out", .icon = ICON_SERVER),
              LINK(AS(SELECT_EXIT), .text = "Exit", .icon = ICON_EXIT));
    element *world = LABEL(AS(SELECT_WORLD_NAME), .style = &STYLE_DISPLAY);
    element *figure = VIEWPORT(AS(SELECT_FIGURE), .width = FIGURE_WIDTH, .align_x = PLACE_START,
                               .look.box.radius = RADIUS_PANEL);
    element *account = LABEL(AS(SELECT_ACCOUNT), .style = &STYLE_LEAD);
    lobby_parts parts = {
        .title = world, .subtitle = account, .picture = figure, .links = links, .side = character_panel()};
    return STACK(AS(SELECT_ROOT), CHILDREN(modern_lobby(&parts)));
}
