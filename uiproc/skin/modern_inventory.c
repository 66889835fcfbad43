// The inventory panel in the modern skin.
#include "uiproc/skin/modern.h"

element *modern_inventory(void) {
    element *list =
        STACK(.grow = 1, CHILDREN(ITEM_LIST(AS(INVENTORY_LIST)), EMPTY_STATE(INVENTORY_NONE, ICON_BAG)));
    element *use = BUTTON(AS(INVENTORY_USE), .text = "Use", .grow = 1);
    element *give = BUTTON(AS(INVENTORY_GIVE), .text = "Give", .grow = 1);
    return WORLD_PANEL(
        AS(INVENTORY_ROOT), .gap = SPACE_S,
        CHILDREN(PANEL_HEADER(), list, ROW(AS(INVENTORY_BUTTONS), .gap = SPACE_S, CHILDREN(use, give))));
}
