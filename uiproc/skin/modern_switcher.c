// The switcher: a bar of tabs above every screen, and the list of all games that it opens.
#include "uiproc/skin/modern.h"

enum { OWN_WIDTH = 92, ALL_WIDTH = 148, LIST_WIDTH = 520, LIST_ROWS = 12 };

#define TAB(...) SMALL_BUTTON(.style = &STYLE_TAB, .skips_focus = true, __VA_ARGS__)

static element *bar(void) {
    element *row = ROW(AS(SWITCHER_BAR), .height = SWITCHER_HEIGHT, .gap = SPACE_XS, .blocks = true,
                       .padding = PAD(SPACE_L, 0), .look.box.fill = COLOR_WELL);
    for (uint32_t id = SWITCHER_TAB_1; id <= SWITCHER_TAB_5; id++)
        element_add(row, TAB(.id = id, .name = "SWITCHER_TAB", .text = ""));
    element_add(row, TAB(AS(SWITCHER_ALL), .text = "", .icon = ICON_PEOPLE, .width = ALL_WIDTH,
                         .tooltip = "List them (Ctrl+G)"));
    element_add(row, SPACER);

    element_add(row, TAB(AS(SWITCHER_OWN), .text = "Arwic", .icon = ICON_SERVER, .width = OWN_WIDTH,
                         .tooltip = "Arwic's own connection (Ctrl+0)"));
    return row;
}

static element *list_dialog(void) {
    element *title = LABEL(.text = "Games", .style = &STYLE_HEADING, .look.ink = COLOR_GOLD_LIGHT, .grow = 1);
    element *close = SMALL_BUTTON(AS(SWITCHER_CLOSE), .icon = ICON_CLOSE, .style = &STYLE_QUIET);
    element *list = ITEM_LIST(AS(SWITCHER_LIST), .max_rows = LIST_ROWS);
    return modern_dialog_layer(SWITCHER_DIALOG, LIST_WIDTH,
                               COLUMN(.gap = SPACE_M, CHILDREN(ROW(CHILDREN(title, close)), list)));
}

element *modern_switcher(void) {
    element *note = LABEL(AS(SWITCHER_NOTE), .style = &STYLE_TOOLTIP, .look.ink = COLOR_GOOD);
    element *under_bar = ROW(.padding = PAD(SPACE_L, SPACE_S), CHILDREN(note));
    return STACK(AS(SWITCHER_ROOT), CHILDREN(COLUMN(CHILDREN(bar(), under_bar)), list_dialog()));
}
