// The chat panel in the modern skin.
#include "uiproc/skin/modern.h"

enum { TIME_WIDTH = 47 }; // of "20:45" and the space after it

#define TAB(id) tab(id, #id)

static element *tab(uint32_t id, const char *name) {
    element *title = LABEL(AS(CHAT_TAB_TITLE), .style = &STYLE_CELL, .look.type = TYPE_LABEL);
    element *unread = LABEL(AS(CHAT_TAB_UNREAD), .style = &STYLE_BADGE, .hidden = true, .width = 20,
                            .height = 16, .look = {.ink = COLOR_ON_GOLD, .margin = PAD(1, 0)});
    return CHOICE_ROW(.id = id, .name = name, .style = &STYLE_TAB, .height = SPACE_XL, .gap = SPACE_XS,
                      .padding = PAD(6, 0), .skips_focus = true, CHILDREN(title, unread));
}

static element *tabs(void) {
    return ROW(AS(CHAT_TAB_ROW), .grow = 1, .gap = 2,
               CHILDREN(TAB(CHAT_SHOW_ALL), TAB(CHAT_SHOW_LOCAL), TAB(CHAT_SHOW_TELLS),
                        TAB(CHAT_SHOW_FELLOWSHIP), TAB(CHAT_SHOW_ALLEGIANCE), TAB(CHAT_SHOW_GENERAL),
                        TAB(CHAT_SHOW_TRADE), TAB(CHAT_SHOW_LFG), TAB(CHAT_SHOW_ROLEPLAY),
                        TAB(CHAT_SHOW_SOCIETY), TAB(CHAT_SHOW_OLTHOI)));
}

static element *entry_row(void) {
    element *target =
        LABEL(AS(CHAT_TARGET), .style = &STYLE_BADGE, .height = CONTROL_HEIGHT, .max_width = 160,
              .look = {.box.radius = RADIUS_CONTROL, .margin = PAD(SPACE_M, 0)});
    element *left = SMALL_LABEL(AS(CHAT_ROOM_LEFT), .hidden = true, .tooltip = "Characters left");
    return ROW(AS(CHAT_ENTRY_ROW), .gap = SPACE_XS,
               CHILDREN(target, ENTRY(AS(CHAT_ENTRY), .grow = 1, .width = 80), left));
}

element *modern_chat(void) {
    element *log =
        PARAGRAPH(AS(CHAT_LOG), .grow = 1, .follows_end = true, .selectable = true,
                  .hanging_indent = TIME_WIDTH, .look = {.vertical = PLACE_END, .link = COLOR_TEXT});
    element *question = PARAGRAPH(AS(CHAT_QUESTION), .icon = ICON_HELP, .look.ink = COLOR_GOLD_LIGHT);
    element *lines = STACK(.style = &STYLE_WELL, .grow = 1, .padding = {10, SPACE_S, 2, SPACE_S},
                           CHILDREN(log, EMPTY_STATE(CHAT_NONE, ICON_CHAT)));
    return WORLD_PANEL(AS(CHAT_ROOT), .gap = SPACE_S,
                       CHILDREN(PANEL_HEADER(CHILDREN(tabs())), lines, question, entry_row()));
}
