// The All characters view in the modern skin.
#include "uiproc/skin/modern.h"

static element *ledger_table(void) {
    enum { LOCATION_WIDTH = 108, STATUS_WIDTH = 244 };
    static const element_desc COLUMNS[] = {
        {AS(LEDGER_CHARACTER), .text = "Character", .grow = 3, .style = &STYLE_STRONG},
        {AS(LEDGER_SERVER), .text = "Server", .grow = 2.5f, .style = &STYLE_DIM},
        {AS(LEDGER_CONTRACT), .text = "Contract", .grow = 4},
        {AS(LEDGER_CONTACT), .text = "Contact", .grow = 3, .style = &STYLE_DIM},
        {AS(LEDGER_LOCATION), .text = "Location", .width = LOCATION_WIDTH, .style = &STYLE_DIM},
        {AS(LEDGER_STATUS), .text = "Status", .width = STATUS_WIDTH, .look.horizontal = PLACE_END},
    };
    element *header = ROW(.gap = SPACE_M, .height = ROW_HEIGHT, .padding = PAD(SPACE_M, 0));
    element *row = CHOICE_ROW(AS(ITEM_ROW), .gap = SPACE_M);
    for (const element_desc *c = COLUMNS; c < COLUMNS + COUNT_OF(COLUMNS); c++) {
        element_add(header, LABEL(.text = c->text, .style = &STYLE_LABEL, .grow = c->grow, .width = c->width,
                                  .look = c->look));
        element_add(row, modern_label(*c));
    }
    element *body = STACK(.grow = 1, CHILDREN(TABLE_ROWS(AS(LEDGER_LIST), TEMPLATES(row)),
                                              EMPTY_STATE(LEDGER_NONE, ICON_PEOPLE)));
    return COLUMN(.style = &STYLE_WELL, .grow = 1, .gap = 2, .padding = PAD(SCROLLBAR_WIDTH, SPACE_XS),
                  CHILDREN(header, RULE, body));
}

static element *ledger_foot(void) {
    enum { BUTTON_WIDTH = 148 };
    element *note = SMALL_LABEL(AS(LEDGER_FOOTNOTE), .grow = 1);
    element *confirm =
        SMALL_BUTTON(AS(LEDGER_CONFIRM), .text = "Forget", .style = &STYLE_DANGER, .width = BUTTON_WIDTH);
    element *forget = SMALL_BUTTON(AS(LEDGER_FORGET), .width = BUTTON_WIDTH,
                                   .tooltip = "Take the selected row's character off this list (Delete)");
    return ROW(AS(LEDGER_FOOT), .gap = SPACE_S, CHILDREN(note, confirm, forget));
}

element *modern_ledger(void) {
    element *title = LABEL(.text = "All characters", .style = &STYLE_TITLE);
    element *heading = COLUMN(.grow = 1, CHILDREN(title, LABEL(AS(LEDGER_SUMMARY), .style = &STYLE_DIM)));
    element *close =
        BUTTON(AS(LEDGER_CLOSE), .icon = ICON_CLOSE, .style = &STYLE_QUIET, .tooltip = "Close (Esc)");
    element *top =
        ROW(.gap = SPACE_S, CHILDREN(heading, SEARCH_ENTRY(AS(LEDGER_SEARCH), .width = 220), close));
    element *problems = ERROR_PARAGRAPH(.hidden = true);
    return modern_dialog_layer(
        LEDGER_ROOT, 1200,
        COLUMN(.height = 556, .gap = SPACE_M, CHILDREN(top, problems, ledger_table(), ledger_foot())));
}
