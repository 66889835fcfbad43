// The modern screens before the world: login, waiting and character select.
#include "uiproc/skin/modern.h"
#include "uiproc/widgets/widget.h"

enum { TALL_CONTROL_HEIGHT = 42, CARD_HEIGHT = 62, SLOT_HEIGHT = 45, SIDE_WIDTH = 440, NOTE_WIDTH = 560 };

#define LINK(...) BUTTON(.style = &STYLE_QUIET, __VA_ARGS__)
#define MAIN_BUTTON(...) BUTTON(.style = &STYLE_PRIMARY, .height = TALL_CONTROL_HEIGHT, __VA_ARGS__)
#define SUBHEADING(caption) LABEL(.text = caption, .style = &STYLE_HEADING, .look.margin.top = SPACE_S)
#define WELL(...)                                                                                            \
    STACK(.style = &STYLE_WELL, .grow = 1, .padding = PAD(SPACE_XS, SPACE_XS), CHILDREN(__VA_ARGS__))
// The first icon lines up with the title above.
#define LINKS(...) ROW(.gap = SPACE_XS, .padding.left = -SPACE_M, CHILDREN(__VA_ARGS__))

// On the left a landscape, with the titles and any error at its top and `links` at its foot. On the right
// `side`.
static element *lobby(element *title, element *subtitle, element *links, element *side) {
    element *error = ERROR_PARAGRAPH(.align_x = PLACE_START, .max_width = NOTE_WIDTH);
    element *view =
        COLUMN(.grow = 1, .gap = SPACE_XL, .padding = {2 * SPACE_XL, 2 * SPACE_XL, SPACE_XL, SPACE_XL},
               CHILDREN(COLUMN(CHILDREN(title, subtitle)), error, SPACER, links));
    widget_set_painter(view, modern_paint_landscape, NULL);
    return ROW(CHILDREN(view, STACK(.style = &STYLE_BAR, .width = SIDE_WIDTH,
                                    .padding = PAD(SPACE_XXL, SPACE_XL), CHILDREN(side))));
}

static element *name_over_note(const style *name_style) {
    element *name = LABEL(AS(ITEM_NAME), .style = name_style),
            *note = LABEL(AS(ITEM_NOTE), .style = &STYLE_SMALL);
    return COLUMN(.grow = 1, .pack = PLACE_CENTER, CHILDREN(name, note));
}

static element *offered_servers(void) {
    element *card = CHOICE_ROW(
        AS(ITEM_ROW), .style = &STYLE_CARD, .height = CARD_HEIGHT, .gap = SPACE_M, .padding = PAD(SPACE_L, 0),
        CHILDREN(LABEL(.icon = ICON_PORTAL, .look = {.ink = COLOR_GOLD, .type = TYPE_TITLE}),
                 name_over_note(&STYLE_HEADING), LABEL(.icon = ICON_RIGHT, .look.ink = COLOR_GOLD)));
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

static element *login_form(void) {
    element *server = modern_field("Server", ENTRY(AS(LOGIN_ADDRESS), .placeholder = "host or host:port"));
    element *account = modern_field("Account", ENTRY(AS(LOGIN_ACCOUNT)));
    element *password = modern_field("Password", ENTRY(AS(LOGIN_PASSWORD), .secret = true));
    element_edit(account)->grow = 1;
    element_edit(password)->grow = 1;
    element *folder =
        ENTRY(AS(LOGIN_DATA_FOLDER), .grow = 1, .placeholder = "The folder that holds client_portal.dat",
              .tooltip = "Left empty, Arwic looks in the usual Wine and Lutris places");
    element *browse = BUTTON(AS(LOGIN_BROWSE), .icon = ICON_FOLDER, .tooltip = "Look for the folder");
    return COLUMN(.gap = SPACE_M,
                  CHILDREN(offered_servers(), SUBHEADING("Connect to a server"), server,
                           ROW(.gap = SPACE_M, CHILDREN(account, password)),
                           modern_field("Game data", ROW(.gap = SPACE_S, CHILDREN(folder, browse))),
                           MAIN_BUTTON(AS(LOGIN_CONNECT), .text = "Connect"), SUBHEADING("Saved accounts"),
                           saved_accounts()));
}

static element *folder_dialog(void) {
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
    return STACK(AS(LOGIN_ROOT), CHILDREN(lobby(title, subtitle, links, login_form()), folder_dialog()));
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
    element *restore = BUTTON(AS(SELECT_RESTORE), .text = "Restore", .icon = ICON_UNDO, .grow = 1);
    return COLUMN(.gap = SPACE_M, CHILDREN(ROW(CHILDREN(title, count)), character_list(),
                                           ROW(.gap = SPACE_M, CHILDREN(create, remove, restore)),
                                           MAIN_BUTTON(AS(SELECT_ENTER), .text = "Enter the world")));
}

element *modern_select(void) {
    element *links =
        LINKS(modern_ledger_button(), LINK(AS(SELECT_LOG_OUT), .text = "Log out", .icon = ICON_SERVER),
              LINK(AS(SELECT_EXIT), .text = "Exit", .icon = ICON_EXIT));
    element *world = LABEL(AS(SELECT_WORLD_NAME), .style = &STYLE_DISPLAY);
    element *account = LABEL(AS(SELECT_ACCOUNT), .style = &STYLE_LEAD);
    return STACK(AS(SELECT_ROOT), CHILDREN(lobby(world, account, links, character_panel())));
}
