// The modern screens of "Beside my game": choosing a server, and waiting for the game.
#include "uiproc/skin/modern_lobby.h"

enum { GUIDE_WIDTH = 530, PORT_WIDTH = 76, COPY_WIDTH = 84, NUMBER_SIZE = 24, SUBTITLE_WIDTH = 360 };

#define TITLE LABEL(.text = "Beside my game", .style = &STYLE_DISPLAY)
// Narrow enough to stay clear of the landscape's moon.
#define SUBTITLE(...)                                                                                        \
    PARAGRAPH(.style = &STYLE_LEAD, .align_x = PLACE_START, .max_width = SUBTITLE_WIDTH, __VA_ARGS__)

static element *server_list(void) {
    element *picture = LABEL(AS(ITEM_ICON), .style = &STYLE_DIM);
    element *name = LABEL(AS(ITEM_NAME), .style = &STYLE_CELL, .grow = 1);
    element *note = LABEL(AS(ITEM_NOTE), .style = &STYLE_SMALL, .max_width = 170);
    element *row = CHOICE_ROW(AS(ITEM_ROW), .padding = PAD(SPACE_S, 0), CHILDREN(picture, name, note));
    return WELL(SCROLL_LIST(AS(COMPANION_LIST), TEMPLATES(row)), EMPTY_STATE(COMPANION_NONE, ICON_SERVER));
}

static element *setup_form(void) {
    element *title = LABEL(.text = "Choose a server", .style = &STYLE_TITLE, .grow = 1);
    element *import = BUTTON(AS(COMPANION_IMPORT), .text = "Import a list", .icon = ICON_SAVE,
                             .tooltip = "The community's Servers.xml, or ThwargLauncher's list (Ctrl+O)");
    element *search =
        ENTRY(AS(COMPANION_SEARCH), .icon = ICON_SEARCH, .placeholder = "Search, or type host:port");
    element *data = modern_data_field();
    element_edit(data)->grow = 1;
    element *port = ENTRY(AS(COMPANION_PORT), .width = PORT_WIDTH,
                          .tooltip = "Left empty, the server keeps the port that it had, or gets a free one");
    return COLUMN(.gap = SPACE_M,
                  CHILDREN(ROW(CHILDREN(title, import)), search, server_list(),
                           ROW(.gap = SPACE_M, CHILDREN(data, modern_field("Local port", port))),
                           MAIN_BUTTON(AS(COMPANION_START), .text = "Start")));
}

static element *found_lists(void) {
    element *name = LABEL(AS(ITEM_NAME), .style = &STYLE_CELL, .icon = ICON_SCROLL, .width = 190);
    element *folder = LABEL(AS(ITEM_NOTE), .style = &STYLE_SMALL, .grow = 1);
    element *row = CHOICE_ROW(AS(ITEM_ROW), .padding = PAD(SPACE_S, 0), CHILDREN(name, folder));
    return COLUMN(
        AS(IMPORT_FOUND), .grow = 1, .gap = SPACE_XS,
        CHILDREN(LABEL(.text = "Found on this computer", .style = &STYLE_LABEL),
                 WELL(SCROLL_LIST(AS(IMPORT_LIST), TEMPLATES(row)), EMPTY_STATE(IMPORT_NONE, ICON_SEARCH))));
}

static element *import_dialog(void) {
    element *title =
        LABEL(.text = "Import a list of servers", .style = &STYLE_HEADING, .look.ink = COLOR_GOLD_LIGHT);
    element *about =
        PARAGRAPH(.style = &STYLE_DIM,
                  .text = "Arwic reads the community's Servers.xml (github.com/acresources/serverslist) "
                          "and ThwargLauncher's UserServerList.xml. It downloads nothing.");
    element *path = modern_field("File", ENTRY(AS(IMPORT_PATH), .placeholder = "~/Downloads/Servers.xml"));
    element *result = PARAGRAPH(AS(IMPORT_RESULT), .style = &STYLE_STRONG);
    element *notes = PARAGRAPH(AS(IMPORT_NOTES), .style = &STYLE_DIM, .grow = 1);
    element *answers =
        ROW(.gap = SPACE_S, .pack = PLACE_END,
            CHILDREN(BUTTON(AS(IMPORT_CANCEL), .text = "Cancel"),
                     BUTTON(AS(IMPORT_ACCEPT), .text = "Import", .style = &STYLE_PRIMARY, .width = 100)));
    return modern_dialog_layer(IMPORT_DIALOG, 640,
                               COLUMN(.height = 400, .gap = SPACE_M,
                                      CHILDREN(title, about, path, result, notes, found_lists(), answers)));
}

element *modern_companion_setup(void) {
    element *about =
        SUBTITLE(.text = "Play in your usual client, while Arwic tracks your contracts. The game "
                         "connects through Arwic, which passes everything on unchanged.");
    element *back =
        LINK(AS(COMPANION_BACK), .text = "Back", .icon = ICON_LEFT, .tooltip = "To the login screen (Esc)");
    element *lobby = modern_lobby(&(lobby_parts){.title = TITLE,
                                                 .subtitle = about,
                                                 .links = LINKS(back, modern_ledger_button()),
                                                 .side = setup_form()});
    return STACK(AS(COMPANION_ROOT), CHILDREN(lobby, modern_folder_dialog(), import_dialog()));
}

static element *address_card(void) {
    element *address = LABEL(AS(RELAY_ADDRESS), .style = &STYLE_TITLE, .look.ink = COLOR_GOLD_LIGHT);
    element *caption = LABEL(.text = "Give your launcher this address", .style = &STYLE_LABEL);
    element *copy = BUTTON(AS(RELAY_COPY), .text = "Copy", .style = &STYLE_PRIMARY, .width = COPY_WIDTH,
                           .align_y = PLACE_CENTER, .tooltip = "Copy the address (Ctrl+C)");
    return ROW(.style = &STYLE_WELL, .padding = PAD(SPACE_L, SPACE_M),
               CHILDREN(COLUMN(.grow = 1, .gap = 2, CHILDREN(caption, address)), copy));
}

static element *step(uint32_t id, const char *number) {
    element *badge = LABEL(.text = number, .style = &STYLE_BADGE, .width = NUMBER_SIZE, .height = NUMBER_SIZE,
                           .align_y = PLACE_START, .look.ink = COLOR_GOLD);
    element *command = PARAGRAPH(AS(STEP_COMMAND), .selectable = true, .skips_focus = true,
                                 .align_y = PLACE_CENTER, .look.ink = COLOR_GOLD_LIGHT);
    element *copy =
        SMALL_BUTTON(AS(STEP_COPY), .text = "Copy", .width = COPY_WIDTH - SPACE_S, .align_y = PLACE_CENTER);
    element *box = ROW(AS(STEP_COMMAND_BOX), .style = &STYLE_WELL, .gap = SPACE_M,
                       .padding = PAD(SPACE_M, SPACE_S), CHILDREN(STACK(.grow = 1, CHILDREN(command)), copy));
    element *words =
        COLUMN(.grow = 1, .gap = SPACE_S, .padding.top = 3, CHILDREN(PARAGRAPH(AS(STEP_TEXT)), box));
    return ROW(.id = id, .gap = SPACE_M, CHILDREN(badge, words));
}

#define LAUNCHER_TAB(id, key) BUTTON(AS(id), .text = "", .style = &STYLE_TAB, .tooltip = "Key " key)

static element *guide(void) {
    element *tabs =
        ROW(.gap = SPACE_XS, CHILDREN(LAUNCHER_TAB(RELAY_RETAIL, "1"), LAUNCHER_TAB(RELAY_THWARG, "2"),
                                      LAUNCHER_TAB(RELAY_ALEMBIC, "3"), LAUNCHER_TAB(RELAY_OPENAC, "4")));
    element *heading = LABEL(.text = "How do you start the game?", .style = &STYLE_HEADING);
    return COLUMN(AS(RELAY_GUIDE), .gap = SPACE_L,
                  CHILDREN(COLUMN(.gap = SPACE_S, CHILDREN(heading, tabs, RULE)), step(RELAY_FIRST_STEP, "1"),
                           step(RELAY_SECOND_STEP, "2"), step(RELAY_THIRD_STEP, "3")));
}

element *modern_companion_wait(void) {
    element *help = STACK(.grow = 1, CHILDREN(guide(), EMPTY_STATE(RELAY_PRACTICE, ICON_PORTAL)));
    element *stop = BUTTON(AS(RELAY_STOP), .text = "Stop", .style = &STYLE_DANGER, .width = COPY_WIDTH);
    element *note =
        SMALL_LABEL(.text = "This server keeps its address, so your launcher can save it.", .grow = 1);
    element *status =
        COLUMN(.gap = SPACE_M, CHILDREN(LABEL(AS(RELAY_STATUS), .style = &STYLE_TITLE), address_card()));
    element *side =
        COLUMN(.gap = SPACE_XL, CHILDREN(status, help, ROW(.gap = SPACE_M, CHILDREN(note, stop))));
    element *lobby = modern_lobby(&(lobby_parts){.title = TITLE,
                                                 .subtitle = SUBTITLE(AS(RELAY_SERVER)),
                                                 .links = LINKS(modern_ledger_button()),
                                                 .side = side,
                                                 .side_width = GUIDE_WIDTH});
    return STACK(AS(RELAY_ROOT), CHILDREN(lobby));
}
