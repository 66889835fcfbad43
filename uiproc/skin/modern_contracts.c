// The modern contract panel, and the All characters view.
#include "uiproc/skin/modern.h"

enum { FACT_NAME_WIDTH = 112, FACT_HEIGHT = 21, DETAILS_HEIGHT = 212 };

#define SMALL_BUTTON(...) BUTTON(.height = SMALL_CONTROL_HEIGHT, __VA_ARGS__)
#define FILTER(...) SMALL_BUTTON(.style = &STYLE_TAB, .grow = 1, __VA_ARGS__)
#define SORTER(...) BUTTON(.style = &STYLE_COLUMN_HEAD, .height = SPACE_XL, __VA_ARGS__)

static element *title_row(void) {
    return ROW(.gap = SPACE_S,
               HOLDING(LABEL(.text = "Contracts", .style = &STYLE_HEADING),
                       LABEL(AS(CONTRACTS_COUNT), .style = &STYLE_BADGE, .align_y = PLACE_CENTER,
                             .tooltip = "A character holds at most 100"),
                       SPRING,
                       ENTRY(AS(CONTRACTS_SEARCH), .icon = ICON_SEARCH, .placeholder = "Search", .width = 176,
                             .height = SMALL_CONTROL_HEIGHT),
                       SMALL_BUTTON(AS(CONTRACTS_CLOSE), .icon = ICON_CLOSE, .style = &STYLE_QUIET,
                                    .tooltip = "Close (J)")));
}

static element *filters(void) {
    return ROW(.style = &STYLE_WELL, .gap = 2, .padding = PAD(3, 3),
               HOLDING(FILTER(AS(CONTRACTS_SHOW_ALL), .text = "All"),
                       FILTER(AS(CONTRACTS_SHOW_IN_PROGRESS), .text = "In progress"),
                       FILTER(AS(CONTRACTS_SHOW_READY), .text = "Ready",
                              .tooltip = "Those that can be started now"),
                       FILTER(AS(CONTRACTS_SHOW_WAITING), .text = "Waiting",
                              .tooltip = "Those that are done, and can be repeated later")));
}

static element *contract_table(void) {
    element *row =
        CHOICE_ROW(AS(CONTRACTS_ROW), .padding = PAD(SPACE_S, 0),
                   HOLDING(LABEL(AS(CONTRACTS_ROW_NAME), .style = &STYLE_CELL, .grow = 1),
                           METER(AS(CONTRACTS_ROW_METER), .width = 40, .height = 4),
                           LABEL(AS(CONTRACTS_ROW_STATUS), .style = &STYLE_SMALL, .max_width = 220)));
    return COLUMN(.grow = 1, .gap = 2,
                  HOLDING(ROW(HOLDING(SORTER(AS(CONTRACTS_BY_NAME), .tooltip = "Sort by name"), SPRING,
                                      SORTER(AS(CONTRACTS_BY_STATUS), .tooltip = "Sort by status"))),
                          RULE,
                          STACK(.grow = 1,
                                HOLDING(SCROLL_LIST(AS(CONTRACTS_LIST), .scrollbar = CONTRACTS_SCROLLBAR,
                                                    .padding.right = -SCROLLBAR_WIDTH, TEMPLATES(row)),
                                        modern_empty_state(CONTRACTS_NONE, "CONTRACTS_NONE", ICON_SCROLL)))));
}

// `aside` may be NULL.
static element *fact(const char *caption, element *value, element *aside) {
    element_edit(value)->grow = 1;
    return ROW(.height = FACT_HEIGHT, .gap = SPACE_S,
               HOLDING(LABEL(.text = caption, .style = &STYLE_SMALL, .width = FACT_NAME_WIDTH), value,
                       aside));
}

static element *details(void) {
    return COLUMN(
        AS(CONTRACTS_DETAILS), .gap = SPACE_S,
        HOLDING(ROW(.gap = SPACE_S,
                    HOLDING(LABEL(AS(CONTRACTS_TITLE), .style = &STYLE_HEADING, .look.ink = COLOR_GOLD_LIGHT,
                                  .grow = 1),
                            SMALL_BUTTON(AS(CONTRACTS_PIN), .icon = ICON_PIN,
                                         .tooltip = "Keep it on screen with the panel closed (P)"),
                            SMALL_BUTTON(AS(CONTRACTS_ABANDON), .text = "Abandon", .style = &STYLE_DANGER))),
                COLUMN(HOLDING(
                    fact("Status", LABEL(AS(CONTRACTS_STATUS)), METER(AS(CONTRACTS_METER), .width = 72)),
                    fact("Contact", LABEL(AS(CONTRACTS_CONTACT)), NULL),
                    fact("Contact location", LABEL(AS(CONTRACTS_CONTACT_LOCATION)),
                         LABEL(AS(CONTRACTS_CONTACT_BEARING), .style = &STYLE_SMALL)),
                    fact("Quest location", LABEL(AS(CONTRACTS_QUEST_LOCATION)),
                         LABEL(AS(CONTRACTS_QUEST_BEARING), .style = &STYLE_SMALL)),
                    fact("Timed", LABEL(AS(CONTRACTS_TIMED)), NULL))),
                PARAGRAPH(AS(CONTRACTS_DESCRIPTION), .style = &STYLE_DIM, .grow = 1)));
}

element *modern_contracts(void) {
    return PANEL(
        AS(CONTRACTS_ROOT), .width = CONTRACTS_WIDTH, .gap = SPACE_S, .padding = PANEL_PADDING,
        HOLDING(title_row(), filters(), contract_table(),
                COLUMN(AS(CONTRACTS_FOOT), .height = DETAILS_HEIGHT + SPACE_M, .gap = SPACE_M,
                       HOLDING(RULE, STACK(.grow = 1,
                                           HOLDING(details(), modern_empty_state(CONTRACTS_NONE_SELECTED,
                                                                                 "CONTRACTS_NONE_SELECTED",
                                                                                 ICON_COMPASS)))))));
}

static element *ledger_row(bool is_header) {
    static const struct {
        element_desc cell;
        const style *style;
    } columns[] = {
        {{AS(LEDGER_CHARACTER), .text = "Character", .grow = 3}, &STYLE_STRONG},
        {{AS(LEDGER_SERVER), .text = "Server", .grow = 3}, &STYLE_DIM},
        {{AS(LEDGER_CONTRACT), .text = "Contract", .grow = 5}, &STYLE_BODY},
        {{AS(LEDGER_CONTACT), .text = "Contact", .grow = 5}, &STYLE_DIM},
        {{AS(LEDGER_STATUS), .text = "Status", .width = 220, .look.horizontal = PLACE_END}, &STYLE_BODY},
    };
    element *row = is_header ? ROW(.gap = SPACE_M, .padding = PAD(SPACE_M, 0))
                             : CHOICE_ROW(AS(ITEM_ROW), .gap = SPACE_M);
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        element_desc cell = columns[i].cell;
        cell.style = is_header ? &STYLE_LABEL : columns[i].style;
        if (is_header) cell.id = 0, cell.name = NULL;
        element_add(row, modern_label(cell));
    }
    return row;
}

element *modern_ledger(void) {
    return modern_dialog_layer(
        LEDGER_ROOT, 1060,
        COLUMN(.height = 552, .gap = SPACE_M,
               HOLDING(ROW(.gap = SPACE_S,
                           HOLDING(COLUMN(.grow = 1,
                                          HOLDING(LABEL(.text = "All characters", .style = &STYLE_TITLE),
                                                  LABEL(AS(LEDGER_SUMMARY), .style = &STYLE_DIM))),
                                   ENTRY(AS(LEDGER_SEARCH), .icon = ICON_SEARCH, .placeholder = "Search",
                                         .width = 220),
                                   BUTTON(AS(LEDGER_CLOSE), .icon = ICON_CLOSE, .style = &STYLE_QUIET,
                                          .tooltip = "Close (Esc)"))),
                       PARAGRAPH(AS(ERROR_NOTE), .style = &STYLE_ERROR_NOTE, .icon = ICON_WARNING),
                       COLUMN(.style = &STYLE_WELL, .grow = 1, .gap = SPACE_S,
                              .padding = {SCROLLBAR_WIDTH, SPACE_M, SCROLLBAR_WIDTH, SPACE_XS},
                              HOLDING(ledger_row(true), RULE,
                                      STACK(.grow = 1, HOLDING(SCROLL_LIST(AS(LEDGER_LIST),
                                                                           .padding.right = -SCROLLBAR_WIDTH,
                                                                           TEMPLATES(ledger_row(false))),
                                                               modern_empty_state(LEDGER_NONE, "LEDGER_NONE",
                                                                                  ICON_PEOPLE))))))));
}
