// The open chest or corpse in the modern skin.
#include "uiproc/skin/modern_objects.h"

element *modern_container(void) {
    element *title = modern_object_title(LABEL(AS(CONTAINER_NAME)), SMALL_LABEL(AS(CONTAINER_COUNT)));
    element *list = STACK(.grow = 1, CHILDREN(TABLE_ROWS(AS(CONTAINER_LIST), TEMPLATES(modern_object_row())),
                                              EMPTY_STATE(CONTAINER_NONE, ICON_CRATE)));
    element *take = SMALL_BUTTON(AS(CONTAINER_TAKE), .text = "Take", .grow = 1,
                                 .tooltip = "Or double-click its row (Enter)");
    element *take_all = SMALL_BUTTON(AS(CONTAINER_TAKE_ALL), .text = "Take all", .style = &STYLE_PRIMARY,
                                     .grow = 1, .tooltip = "Take everything that fits (T)");
    element *buttons = ROW(AS(CONTAINER_BUTTONS), .gap = SPACE_S, CHILDREN(EXAMINE_BUTTON(), take, take_all));
    return WORLD_PANEL(AS(CONTAINER_ROOT), .gap = SPACE_S,
                       CHILDREN(PANEL_HEADER(), title, RULE, list, buttons));
}
