// The nearby panel in the modern skin.
#include "uiproc/skin/modern.h"

element *modern_nearby(void) {
    element *radar = STACK(AS(NEARBY_RADAR), .kind = ELEMENT_BUTTON, .grow = 1, .skips_focus = true);
    element *status = LABEL(AS(NEARBY_ACTIVITY), .style = &STYLE_SMALL, .height = CONTROL_HEIGHT,
                            .look.horizontal = PLACE_CENTER);
    element *list =
        STACK(.grow = 1, CHILDREN(ITEM_LIST(AS(NEARBY_LIST)), EMPTY_STATE(NEARBY_NONE, ICON_COMPASS)));
    element *use =
        BUTTON(AS(NEARBY_USE), .style = &STYLE_PRIMARY, .grow = 1, .tooltip = "Or double-click its row (U)");
    element *go = BUTTON(AS(NEARBY_GO), .text = "Go", .tooltip = "Walk there, and do nothing more (G)");
    element *left = COLUMN(.grow = 3, .gap = SPACE_S, CHILDREN(radar, status));
    element *right = COLUMN(.grow = 2, .width = 130, .gap = SPACE_S,
                            CHILDREN(list, ROW(.gap = SPACE_S, CHILDREN(use, go))));
    element *body = ROW(.grow = 1, .gap = SPACE_M, CHILDREN(left, right));
    return WORLD_PANEL(AS(NEARBY_ROOT), .gap = SPACE_S, CHILDREN(PANEL_HEADER(), body));
}
