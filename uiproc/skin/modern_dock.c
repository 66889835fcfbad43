// The dock in the modern skin: the area that the panels fill, their headers, and the Panels menu.
#include "uiproc/skin/modern.h"

enum { MENU_WIDTH = 220, MENU_MARGIN = 96 };

element *modern_panel_header(element_desc desc) {
    element *header =
        ROW(AS(PANEL_HEADER_ROW), .height = SMALL_CONTROL_HEIGHT, .gap = SPACE_S,
            .padding = {.left = -SPACE_XS, .right = -SPACE_XS}, CHILDREN(ROW(AS(PANEL_TABS), .gap = 2)));
    bool fills = false;
    for (element *const *control = desc.children; control && *control; control++) {
        fills |= element_edit(*control)->grow > 0;
        element_add(header, *control);
    }
    if (!fills) element_add(header, SPACER);
    element_add(header, SMALL_BUTTON(AS(PANEL_CLOSE), .icon = ICON_CLOSE, .style = &STYLE_QUIET,
                                     .look.ink = COLOR_FAINT, .tooltip = "Close"));
    return header;
}

element *modern_dock(void) {
    element *tab = SMALL_BUTTON(AS(DOCK_TAB), .style = &STYLE_PANEL_TAB);
    element *header = STACK(AS(DOCK_HEADER), .padding = PAD(SPACE_M, SPACE_XS), CHILDREN(PANEL_HEADER()));
    element *column_splitter = VIEWPORT(AS(DOCK_COLUMN_SPLITTER), .style = &STYLE_SPLITTER, .width = SPACE_S);
    element *row_splitter =
        VIEWPORT(AS(DOCK_ROW_SPLITTER), .style = &STYLE_SPLITTER, .height = SPACE_S, .vertical = true);
    element *area = ROW(AS(WORLD_PANELS), TEMPLATES(tab, header, column_splitter, row_splitter));
    element *mark = STACK(AS(DOCK_DROP_MARK), .hidden = true, CHILDREN(STACK(.style = &STYLE_DROP_MARK)));
    return STACK(.padding = PAD(SPACE_S, SPACE_S), CHILDREN(area, mark));
}

element *modern_panel_menu(void) {
    element *toggle = CHOICE_ROW(
        AS(PANEL_MENU_TOGGLE), CHILDREN(LABEL(AS(PANEL_MENU_CHECK), .width = SPACE_L, .look.ink = COLOR_GOLD),
                                        LABEL(AS(PANEL_MENU_NAME), .style = &STYLE_CELL, .grow = 1),
                                        SMALL_LABEL(AS(PANEL_MENU_KEY))));
    element *row = STACK(AS(PANEL_MENU_ROW), .height = ROW_HEIGHT, CHILDREN(toggle));
    element *list = SCROLL_LIST(AS(PANEL_MENU_LIST), .skips_focus = true, TEMPLATES(row));
    element *reset = BUTTON(AS(PANEL_MENU_RESET), .text = "Reset the arrangement", .style = &STYLE_QUIET);
    element *card = COLUMN(.style = &STYLE_FLOATING, .blocks = true, .width = MENU_WIDTH,
                           .align_x = PLACE_END, .align_y = PLACE_START, .gap = SPACE_XS,
                           .padding = PAD(SPACE_S, SPACE_S), CHILDREN(list, RULE, reset));
    return STACK(AS(PANEL_MENU), .kind = ELEMENT_BUTTON, .modal = true, .skips_focus = true, .hidden = true,
                 .padding = {.top = BAR_HEIGHT - SPACE_XS, .right = MENU_MARGIN}, CHILDREN(card));
}
