// The inventory panel in the modern skin.
#include "uiproc/skin/modern_objects.h"

enum { PACK_WIDTH = 36, PACK_HEIGHT = 28, FIGURE_WIDTH = 64 };

#define SUMMARY_BUTTON(...)                                                                                  \
    BUTTON(.style = &STYLE_QUIET, .height = 20, .look = {.type = TYPE_SMALL, .margin = PAD(SPACE_XS, 0)},    \
           __VA_ARGS__)
#define FIGURE(...)                                                                                          \
    SMALL_LABEL(.width = FIGURE_WIDTH, .look = {.ink = COLOR_FAINT, .horizontal = PLACE_END}, __VA_ARGS__)

static element *pack_tabs(void) {
    element *picture = modern_object_icon(OBJECT_ICON_SIZE);
    element_edit(picture)->align_x = PLACE_CENTER;
    element *tab = BUTTON(AS(INVENTORY_PACK), .style = &STYLE_TAB, .flow = FLOW_COLUMN, .grow = 1,
                          .max_width = PACK_WIDTH, .height = PACK_HEIGHT, .pack = PLACE_CENTER,
                          .padding = PAD(1, 0), .look.margin = PAD(1, 0),
                          CHILDREN(picture, METER(AS(INVENTORY_PACK_METER), .height = 2,
                                                  .look.box.fill = COLOR_LINE_STRONG, .max_width = 22)));
    return ROW(AS(INVENTORY_PACKS), .style = &STYLE_WELL, .height = PACK_HEIGHT + 4, .padding = PAD(2, 2),
               TEMPLATES(tab));
}

static element *item_list(void) {
    element *row = modern_object_row();
    element_add(row, FIGURE(AS(INVENTORY_ROW_VALUE)));
    element_add(row, FIGURE(AS(INVENTORY_ROW_BURDEN)));
    return STACK(.grow = 1, CHILDREN(TABLE_ROWS(AS(INVENTORY_LIST), TEMPLATES(row)),
                                     EMPTY_STATE(INVENTORY_NONE, ICON_BAG)));
}

static element *summary(void) {
    return ROW(CHILDREN(SUMMARY_BUTTON(AS(INVENTORY_COINS), .text = "0", .icon = ICON_COINS), SPACER,
                        SUMMARY_BUTTON(AS(INVENTORY_BURDEN), .text = "0%", .icon = ICON_WEIGHT)));
}

// One of these rows shows at a time.
static element *foot(void) {
    element *more = SMALL_BUTTON(AS(INVENTORY_MORE), .icon = ICON_MORE);
    element *buttons =
        ROW(AS(INVENTORY_BUTTONS), .gap = SPACE_XS,
            CHILDREN(ACTION_BUTTON(AS(INVENTORY_USE), .grow = 1),
                     ACTION_BUTTON(AS(INVENTORY_GIVE), .text = "Give"), EXAMINE_BUTTON(), more));
    element *aiming = ROW(
        AS(INVENTORY_AIMING), .gap = SPACE_XS,
        CHILDREN(SMALL_LABEL(AS(INVENTORY_AIM_TEXT), .grow = 1, .look.ink = COLOR_GOLD),
                 ACTION_BUTTON(AS(INVENTORY_AIM_SELF), .text = "Myself"),
                 SMALL_BUTTON(AS(INVENTORY_AIM_CANCEL), .icon = ICON_CLOSE, .tooltip = "Cancel (Escape)")));
    element *amount = ROW(
        AS(INVENTORY_AMOUNT_ROW), .gap = SPACE_XS,
        CHILDREN(
            ENTRY(AS(INVENTORY_AMOUNT), .placeholder = "How many", .height = SMALL_CONTROL_HEIGHT, .grow = 1),
            ACTION_BUTTON(AS(INVENTORY_AMOUNT_OK), .style = &STYLE_PRIMARY),
            SMALL_BUTTON(AS(INVENTORY_AMOUNT_CANCEL), .icon = ICON_CLOSE, .tooltip = "Cancel (Escape)")));
    return STACK(AS(INVENTORY_FOOT), CHILDREN(buttons, aiming, amount));
}

element *modern_inventory(void) {
    element *above =
        COLUMN(.gap = SPACE_XS, CHILDREN(PANEL_HEADER(CHILDREN(modern_search_button())), modern_search_box(),
                                         pack_tabs(), item_list(), summary()));
    return WORLD_PANEL(AS(INVENTORY_ROOT), .gap = SPACE_XS,
                       CHILDREN(STACK(.grow = 1, CHILDREN(above, modern_choice_menu(PLACE_END))), foot()));
}
