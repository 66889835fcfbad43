// The modern screen of a refresh.
#include "uiproc/skin/modern_lobby.h"
#include "uiproc/widgets/widget.h"

enum { CARD_WIDTH = 620, CARD_HEIGHT = 520, ANSWER_WIDTH = 150 };

static element *visit_list(void) {
    element *character_row = ROW(AS(ITEM_ROW), .height = ROW_HEIGHT, .gap = SPACE_S,
                                 .padding = {.left = SPACE_XL, .right = SPACE_M},
                                 CHILDREN(LABEL(AS(ITEM_ICON), .style = &STYLE_DIM),
                                          LABEL(AS(ITEM_NAME), .grow = 1), SMALL_LABEL(AS(ITEM_NOTE))));
    element *account_row =
        ROW(AS(REFRESH_ACCOUNT_ROW), .height = ROW_HEIGHT, .gap = SPACE_S,
            .padding = {.left = SPACE_S, .right = SPACE_M},
            CHILDREN(LABEL(AS(ITEM_NAME), .style = &STYLE_STRONG, .icon = ICON_SERVER, .grow = 1),
                     SMALL_LABEL(AS(ITEM_NOTE))));
    return WELL(SCROLL_LIST(AS(REFRESH_LIST), .skips_focus = true, TEMPLATES(character_row, account_row)));
}

element *modern_refresh(void) {
    element *title = LABEL(AS(REFRESH_TITLE), .style = &STYLE_TITLE, .look.ink = COLOR_GOLD_LIGHT);
    element *doing = PARAGRAPH(AS(REFRESH_ACTIVITY), .style = &STYLE_LEAD);
    element *reasons = PARAGRAPH(AS(REFRESH_REASONS), .style = &STYLE_DIM, .grow = 0.25f);
    element *buttons =
        ROW(.pack = PLACE_END, CHILDREN(BUTTON(AS(REFRESH_CANCEL), .width = ANSWER_WIDTH),
                                        BUTTON(AS(REFRESH_CLOSE), .text = "Close", .style = &STYLE_PRIMARY,
                                               .width = ANSWER_WIDTH)));
    element *card =
        COLUMN(.style = &STYLE_FLOATING, .width = CARD_WIDTH, .height = CARD_HEIGHT, .align_x = PLACE_CENTER,
               .align_y = PLACE_CENTER, .gap = SPACE_M, .padding = PAD(SPACE_XL, SPACE_XL),
               CHILDREN(title, doing, METER(AS(REFRESH_METER)), visit_list(), reasons, buttons));
    element *root = STACK(AS(REFRESH_ROOT), CHILDREN(card));
    widget_set_painter(root, modern_paint_landscape, NULL);
    return root;
}
