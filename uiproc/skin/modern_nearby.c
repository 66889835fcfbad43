// The nearby panel in the modern skin.
#include "uiproc/skin/modern_objects.h"

static element *status_row(void) {
    element *filter =
        BUTTON(AS(NEARBY_FILTER), .text = "All", .icon = ICON_FILTER, .style = &STYLE_QUIET, .height = 22,
               .look = {.type = TYPE_LABEL, .margin = PAD(6, 0)}, .tooltip = "Choose what is listed");
    return ROW(.gap = SPACE_XS, .padding.left = SPACE_XS,
               CHILDREN(SMALL_LABEL(AS(NEARBY_ACTIVITY), .grow = 1), filter));
}

static element *buttons(void) {
    element *use = ACTION_BUTTON(AS(NEARBY_USE), .style = &STYLE_PRIMARY, .grow = 2);
    element *go = ACTION_BUTTON(AS(NEARBY_GO), .text = "Go", .grow = 1,
                                .tooltip = "Walk there, and do nothing more (G)");
    return ROW(AS(NEARBY_BUTTONS), .gap = SPACE_XS, CHILDREN(use, go, EXAMINE_BUTTON()));
}

element *modern_nearby(void) {
    element *list = STACK(.grow = 1, CHILDREN(TABLE_ROWS(AS(NEARBY_LIST), TEMPLATES(modern_object_row())),
                                              EMPTY_STATE(NEARBY_NONE, ICON_COMPASS)));
    element *below = COLUMN(.gap = SPACE_XS, CHILDREN(list, buttons()));
    return WORLD_PANEL(AS(NEARBY_ROOT), .gap = SPACE_XS,
                       CHILDREN(PANEL_HEADER(CHILDREN(modern_search_button())), modern_search_box(),
                                status_row(),
                                STACK(.grow = 1, CHILDREN(below, modern_choice_menu(PLACE_START)))));
}
