// The modern contract panel, and the All characters view.
#include "uiproc/skin/modern.h"

enum { FACT_NAME_WIDTH = 112, FACT_HEIGHT = 21, WIDEST_STATUS = 220 };
enum { TABLE_HEIGHT = 184, FOOT_HEIGHT = 216 }; // at the least
enum { USUAL_STATUS = 116 };                    // which lines the rows' meters up

#define SMALL_BUTTON(...) BUTTON(.height = SMALL_CONTROL_HEIGHT, __VA_ARGS__)
#define FILTER(...) SMALL_BUTTON(.style = &STYLE_TAB, .grow = 1, .look.margin = PAD(SPACE_XS, 0), __VA_ARGS__)
#define SORTER(...) BUTTON(.style = &STYLE_COLUMN_HEAD, .height = SPACE_XL, __VA_ARGS__)
#define SEARCH(...) ENTRY(.icon = ICON_SEARCH, .placeholder = "Search", __VA_ARGS__)
#define ASIDE(...) LABEL(.style = &STYLE_SMALL, __VA_ARGS__)
// Its scrollbar hangs in the margin, so that rows stay under their headers.
#define TABLE_ROWS(...) SCROLL_LIST(.padding.right = -SCROLLBAR_WIDTH, __VA_ARGS__)

static element *title_row(void) {
    element *title = LABEL(.text = "Contracts", .style = &STYLE_HEADING);
    element *count = LABEL(AS(CONTRACTS_COUNT), .style = &STYLE_BADGE, .align_y = PLACE_CENTER,
                           .tooltip = "How many are held, and the most that can be");
    element *search = SEARCH(AS(CONTRACTS_SEARCH), .width = 176, .height = SMALL_CONTROL_HEIGHT);
    element *close =
        SMALL_BUTTON(AS(CONTRACTS_CLOSE), .icon = ICON_CLOSE, .style = &STYLE_QUIET, .tooltip = "Close (J)");
    return ROW(.gap = SPACE_S, HOLDING(title, count, SPRING, search, close));
}

static element *filters(void) {
    element *all = FILTER(AS(CONTRACTS_SHOW_ALL), .text = "All");
    element *begun = FILTER(AS(CONTRACTS_SHOW_IN_PROGRESS), .text = "In progress");
    element *ready = FILTER(AS(CONTRACTS_SHOW_READY), .text = "Ready", .tooltip = "Can be started now");
    element *waiting =
        FILTER(AS(CONTRACTS_SHOW_WAITING), .text = "Waiting", .tooltip = "Can be repeated later");
    return ROW(.style = &STYLE_WELL, .gap = 2, .padding = PAD(3, 3), HOLDING(all, begun, ready, waiting));
}

static element *contract_table(void) {
    element *name = LABEL(AS(CONTRACTS_ROW_NAME), .style = &STYLE_CELL, .grow = 1);
    element *meter = METER(AS(CONTRACTS_ROW_METER), .width = 40, .height = 4);
    element *words = ASIDE(AS(CONTRACTS_ROW_STATUS), .look.horizontal = PLACE_END);
    element *status = STACK(.max_width = WIDEST_STATUS, HOLDING(STACK(.width = USUAL_STATUS), words));
    element *row =
        CHOICE_ROW(AS(CONTRACTS_ROW), .height = 30, .padding = PAD(SPACE_S, 0), HOLDING(name, meter, status));
    element *list = TABLE_ROWS(AS(CONTRACTS_LIST), .scrollbar = CONTRACTS_SCROLLBAR, TEMPLATES(row));

    element *by_name = SORTER(AS(CONTRACTS_BY_NAME), .tooltip = "Sort by name");
    element *by_status = SORTER(AS(CONTRACTS_BY_STATUS), .tooltip = "Sort by status");
    element *body = STACK(.grow = 1, HOLDING(list, EMPTY_STATE(CONTRACTS_NONE, ICON_SCROLL)));
    return COLUMN(.height = TABLE_HEIGHT, .grow = 4, .gap = 2,
                  HOLDING(ROW(HOLDING(by_name, SPRING, by_status)), RULE, body));
}

// `aside` may be NULL.
static void add_fact(element *facts, const char *caption, element *value, element *aside) {
    element_edit(value)->grow = 1;
    element *name = ASIDE(.text = caption, .width = FACT_NAME_WIDTH);
    element_add(facts, ROW(.height = FACT_HEIGHT, .gap = SPACE_S, HOLDING(name, value, aside)));
}

static element *details(void) {
    element *title =
        LABEL(AS(CONTRACTS_TITLE), .style = &STYLE_HEADING, .look.ink = COLOR_GOLD_LIGHT, .grow = 1);
    element *pin = SMALL_BUTTON(AS(CONTRACTS_PIN), .icon = ICON_PIN, .tooltip = "Keep it on screen (P)");
    element *abandon = SMALL_BUTTON(AS(CONTRACTS_ABANDON), .text = "Abandon", .style = &STYLE_DANGER);

    element *facts = COLUMN();
    add_fact(facts, "Status", LABEL(AS(CONTRACTS_STATUS)), METER(AS(CONTRACTS_METER), .width = 72));
    add_fact(facts, "Contact", LABEL(AS(CONTRACTS_CONTACT)), NULL);
    add_fact(facts, "Contact location", LABEL(AS(CONTRACTS_CONTACT_LOCATION)),
             ASIDE(AS(CONTRACTS_CONTACT_BEARING)));
    add_fact(facts, "Quest location", LABEL(AS(CONTRACTS_QUEST_LOCATION)),
             ASIDE(AS(CONTRACTS_QUEST_BEARING)));
    add_fact(facts, "Timed", LABEL(AS(CONTRACTS_TIMED)), NULL);

    element *description =
        PARAGRAPH(AS(CONTRACTS_DESCRIPTION), .style = &STYLE_DIM, .selectable = true, .grow = 1);
    return COLUMN(AS(CONTRACTS_DETAILS), .gap = SPACE_S,
                  HOLDING(ROW(.gap = SPACE_S, HOLDING(title, pin, abandon)), facts, description));
}

element *modern_contracts(void) {
    element *chosen =
        STACK(.grow = 1, HOLDING(details(), EMPTY_STATE(CONTRACTS_NONE_SELECTED, ICON_COMPASS)));
    element *foot =
        COLUMN(AS(CONTRACTS_FOOT), .height = FOOT_HEIGHT, .grow = 1, .gap = SPACE_M, HOLDING(RULE, chosen));
    return PANEL(AS(CONTRACTS_ROOT), .width = CONTRACTS_WIDTH, .gap = SPACE_S, .padding = PANEL_PADDING,
                 HOLDING(title_row(), filters(), contract_table(), foot));
}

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
    element *body = STACK(.grow = 1, HOLDING(TABLE_ROWS(AS(LEDGER_LIST), TEMPLATES(row)),
                                             EMPTY_STATE(LEDGER_NONE, ICON_PEOPLE)));
    return COLUMN(.style = &STYLE_WELL, .grow = 1, .gap = 2, .padding = PAD(SCROLLBAR_WIDTH, SPACE_XS),
                  HOLDING(header, RULE, body));
}

static element *ledger_foot(void) {
    enum { BUTTON_WIDTH = 148 };
    element *note = ASIDE(AS(LEDGER_FOOTNOTE), .grow = 1);
    element *confirm =
        SMALL_BUTTON(AS(LEDGER_CONFIRM), .text = "Forget", .style = &STYLE_DANGER, .width = BUTTON_WIDTH);
    element *forget = SMALL_BUTTON(AS(LEDGER_FORGET), .width = BUTTON_WIDTH,
                                   .tooltip = "Take the selected row's character off this list (Delete)");
    return ROW(AS(LEDGER_FOOT), .gap = SPACE_S, HOLDING(note, confirm, forget));
}

element *modern_ledger(void) {
    element *title = LABEL(.text = "All characters", .style = &STYLE_TITLE);
    element *words = COLUMN(.grow = 1, HOLDING(title, LABEL(AS(LEDGER_SUMMARY), .style = &STYLE_DIM)));
    element *close =
        BUTTON(AS(LEDGER_CLOSE), .icon = ICON_CLOSE, .style = &STYLE_QUIET, .tooltip = "Close (Esc)");
    element *top = ROW(.gap = SPACE_S, HOLDING(words, SEARCH(AS(LEDGER_SEARCH), .width = 220), close));
    element *problems = ERROR_PARAGRAPH(.hidden = true);
    return modern_dialog_layer(
        LEDGER_ROOT, 1200,
        COLUMN(.height = 556, .gap = SPACE_M, HOLDING(top, problems, ledger_table(), ledger_foot())));
}

element *modern_ledger_button(void) {
    return BUTTON(AS(OPEN_LEDGER), .text = "All characters", .icon = ICON_PEOPLE, .style = &STYLE_QUIET,
                  .tooltip = "Every character's contracts, and when each can be done again (Ctrl+L)");
}
