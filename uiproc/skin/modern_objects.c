#include "uiproc/skin/modern_objects.h"

enum { MENU_MAX_WIDTH = 260 };

element *modern_object_icon(float size) {
    return LABEL(AS(ITEM_ICON), .style = &STYLE_DIM, .width = size, .height = size);
}

element *modern_object_title(element *name, element *note) {
    element_edit(name)->style = &STYLE_HEADING;
    element_edit(name)->look.ink = COLOR_GOLD_LIGHT;
    element *picture =
        STACK(.style = &STYLE_WELL, .align_y = PLACE_CENTER, .padding = PAD(SPACE_XS, SPACE_XS),
              CHILDREN(modern_object_icon(GAME_ICON_SIZE)));
    return ROW(AS(OBJECT_TITLE), .gap = SPACE_M,
               CHILDREN(picture, COLUMN(.grow = 1, .pack = PLACE_CENTER, CHILDREN(name, note))));
}

element *modern_object_row(void) {
    element *name = LABEL(AS(ITEM_NAME), .style = &STYLE_CELL, .grow = 1);
    return CHOICE_ROW(AS(ITEM_ROW), .height = OBJECT_ROW_HEIGHT, .gap = 6, .padding = {.left = 2, .right = 6},
                      CHILDREN(modern_object_icon(OBJECT_ICON_SIZE), name, SMALL_LABEL(AS(ITEM_NOTE))));
}

element *modern_search_box(void) { return SEARCH_ENTRY(AS(SEARCH_BOX), .height = SMALL_CONTROL_HEIGHT); }

element *modern_search_button(void) {
    element *button = SMALL_BUTTON(AS(SEARCH_BUTTON), .icon = ICON_SEARCH, .style = &STYLE_QUIET,
                                   .tooltip = "Search (Ctrl+F, in the list)");
    return ROW(.grow = 1, .pack = PLACE_END, .padding.right = -SPACE_S, CHILDREN(button));
}

element *modern_choice_menu(placement where) {
    element *mark = LABEL(AS(MENU_MARK), .style = &STYLE_DIM, .width = SPACE_L);
    element *caption = LABEL(AS(MENU_CAPTION), .style = &STYLE_CELL, .grow = 1);
    element *row =
        CHOICE_ROW(AS(MENU_ROW), .height = SPACE_XL, .padding = PAD(6, 0), CHILDREN(mark, caption));
    return STACK(AS(MENU_CARD), .style = &STYLE_FLOATING, .hidden = true, .blocks = true,
                 .width = MENU_MAX_WIDTH, .align_x = PLACE_END, .align_y = where,
                 .padding = PAD(SPACE_XS, SPACE_XS), CHILDREN(SCROLL_LIST(AS(MENU_LIST), TEMPLATES(row))));
}

element *modern_dragged_item(void) {
    element *card = ROW(.style = &STYLE_TOOLTIP, .align_x = PLACE_START, .align_y = PLACE_START, .gap = 6,
                        .padding = {SPACE_XS, SPACE_XS, SPACE_S, SPACE_XS},
                        CHILDREN(modern_object_icon(OBJECT_ICON_SIZE), SMALL_LABEL(AS(DRAGGED_CAPTION))));
    return STACK(AS(DRAGGED_LAYER), .hidden = true, CHILDREN(card));
}
