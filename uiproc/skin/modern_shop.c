// The shop panel in the modern skin.
#include "uiproc/skin/modern_objects.h"

enum { WARE_HEIGHT = 40, PAGES_WIDTH = 112, AMOUNT_WIDTH = 60, DEAL_HEIGHT = 80 };

#define TAB(...) SMALL_BUTTON(.style = &STYLE_TAB, .look.margin = PAD(SPACE_XS, 0), __VA_ARGS__)
#define TAB_ROW(...) ROW(.style = &STYLE_WELL, .gap = 2, .padding = PAD(3, 3), __VA_ARGS__)
#define COLUMN_HEAD(...) BUTTON(.style = &STYLE_COLUMN_HEAD, .height = SPACE_XL, __VA_ARGS__)

static element *vendor_row(void) {
    element *name = LABEL(AS(SHOP_VENDOR), .style = &STYLE_HEADING, .look.ink = COLOR_GOLD_LIGHT);
    element *purse = SMALL_LABEL(AS(SHOP_PURSE), .icon = ICON_COINS);
    element *pages = TAB_ROW(.width = PAGES_WIDTH, .align_y = PLACE_CENTER,
                             CHILDREN(TAB(AS(SHOP_BUY_PAGE), .text = "Buy", .grow = 1),
                                      TAB(AS(SHOP_SELL_PAGE), .text = "Sell", .grow = 1)));
    return ROW(.gap = SPACE_S, CHILDREN(COLUMN(.grow = 1, CHILDREN(name, purse)), pages));
}

static element *filters(void) {
    return TAB_ROW(AS(SHOP_FILTERS), CHILDREN(TAB(AS(SHOP_SHOW_ALL), .text = "All", .grow = 2),
                                              TAB(AS(SHOP_SHOW_AFFORDABLE), .text = "Affordable", .grow = 4),
                                              TAB(AS(SHOP_SHOW_CONTRACTS), .text = "Contracts", .grow = 4),
                                              TAB(AS(SHOP_SHOW_NEW), .text = "Not held", .grow = 4,
                                                  .tooltip = "The contracts that you do not hold")));
}

static element *wares(void) {
    element *words = COLUMN(.grow = 1, .pack = PLACE_CENTER,
                            CHILDREN(LABEL(AS(ITEM_NAME), .style = &STYLE_CELL), SMALL_LABEL(AS(ITEM_NOTE))));
    element *row =
        CHOICE_ROW(AS(ITEM_ROW), .height = WARE_HEIGHT, .padding = {.left = SPACE_XS, .right = SPACE_S},
                   CHILDREN(modern_object_icon(GAME_ICON_SIZE), words,
                            LABEL(AS(SHOP_ROW_PRICE), .style = &STYLE_STRONG)));
    element *heads = ROW(CHILDREN(COLUMN_HEAD(AS(SHOP_BY_NAME), .tooltip = "Sort by name"),
                                  LABEL(AS(SHOP_COUNT), .style = &STYLE_BADGE, .align_y = PLACE_CENTER),
                                  SPACER, COLUMN_HEAD(AS(SHOP_BY_PRICE), .tooltip = "Sort by price")));
    element *body = STACK(.grow = 1, CHILDREN(TABLE_ROWS(AS(SHOP_LIST), TEMPLATES(row)),
                                              EMPTY_STATE(SHOP_NONE, ICON_COINS)));
    return COLUMN(.grow = 1, .gap = 2, CHILDREN(heads, RULE, body, RULE));
}

static element *deal_buttons(void) {
    element *amount =
        ROW(AS(SHOP_AMOUNT_ROW), .gap = 2,
            CHILDREN(SMALL_BUTTON(AS(SHOP_FEWER), .icon = ICON_MINUS, .tooltip = "One fewer (-)"),
                     ENTRY(AS(SHOP_AMOUNT), .width = AMOUNT_WIDTH, .height = SMALL_CONTROL_HEIGHT,
                           .look.margin = PAD(6, 0), .tooltip = "How many to buy"),
                     SMALL_BUTTON(AS(SHOP_MORE), .icon = ICON_PLUS, .tooltip = "One more (+)")));
    element *take_on = SMALL_BUTTON(AS(SHOP_TAKE_ON), .text = "Buy and take on", .style = &STYLE_PRIMARY,
                                    .grow = 2, .tooltip = "Buy the contract and use it at once (T)");
    element *deal = SMALL_BUTTON(AS(SHOP_DEAL), .grow = 1, .tooltip = "Or double-click its row (Enter)");
    return ROW(AS(SHOP_BUTTONS), .gap = SPACE_S, CHILDREN(EXAMINE_BUTTON(), amount, deal, take_on));
}

static element *deal(void) {
    element *title = ROW(.gap = SPACE_S, CHILDREN(LABEL(AS(SHOP_CHOSEN), .style = &STYLE_STRONG, .grow = 1),
                                                  LABEL(AS(SHOP_TOTAL), .style = &STYLE_STRONG)));
    element *details =
        COLUMN(AS(SHOP_DETAILS), .gap = 2,
               CHILDREN(title, PARAGRAPH(AS(SHOP_REMARK), .style = &STYLE_SMALL, .grow = 1), deal_buttons()));
    element *hint =
        LABEL(AS(SHOP_HINT), .style = &STYLE_DIM, .look = {.ink = COLOR_FAINT, .horizontal = PLACE_CENTER});
    return STACK(AS(SHOP_FOOT), .height = DEAL_HEIGHT + SPACE_XS, CHILDREN(details, hint));
}

element *modern_shop(void) {
    element *search = modern_search_box();
    element_edit(search)->grow = 1;
    return WORLD_PANEL(AS(SHOP_ROOT), .gap = SPACE_S,
                       CHILDREN(PANEL_HEADER(CHILDREN(search)), vendor_row(), filters(), wares(), deal()));
}
