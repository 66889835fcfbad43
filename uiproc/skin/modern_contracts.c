// The contract panel in the modern skin.
#include "uiproc/skin/modern.h"

enum { FACT_NAME_WIDTH = 112, FACT_HEIGHT = 21, STATUS_MAX_WIDTH = 220 };
enum { TABLE_HEIGHT = 168, FOOT_HEIGHT = 216 }; // minimums
enum { STATUS_WIDTH = 104 };                    // a status's least width, so that the rows' meters line up

#define FILTER(...) SMALL_BUTTON(.style = &STYLE_TAB, .grow = 1, .look.margin = PAD(SPACE_XS, 0), __VA_ARGS__)
#define GO_BUTTON(...) LINE_BUTTON(.text = "Go", __VA_ARGS__)
#define SORT_HEADER(...) BUTTON(.style = &STYLE_COLUMN_HEAD, .height = SPACE_XL, __VA_ARGS__)

static element *title_row(void) {
    element *search = SEARCH_ENTRY(AS(CONTRACTS_SEARCH), .grow = 1, .height = SMALL_CONTROL_HEIGHT);
    element *tour = SMALL_BUTTON(AS(CONTRACTS_TOUR), .icon = ICON_ROUTE, .style = &STYLE_QUIET,
                                 .tooltip = "An order in which to do the ready contracts");
    return PANEL_HEADER(CHILDREN(search, tour));
}

static element *filters(void) {
    element *all = FILTER(AS(CONTRACTS_SHOW_ALL), .text = "All");
    element *in_progress = FILTER(AS(CONTRACTS_SHOW_IN_PROGRESS), .text = "In progress", .width = SPACE_XXL);
    element *ready = FILTER(AS(CONTRACTS_SHOW_READY), .text = "Ready", .tooltip = "Can be started now");
    element *waiting =
        FILTER(AS(CONTRACTS_SHOW_WAITING), .text = "Waiting", .tooltip = "Can be repeated later");
    return ROW(.style = &STYLE_WELL, .gap = 2, .padding = PAD(3, 3),
               CHILDREN(all, in_progress, ready, waiting));
}

static element *tasks(void) {
    element *name = LABEL(AS(TASK_NAME), .grow = 1);
    element *meter = METER(AS(TASK_METER), .width = 28, .height = 4);
    element *status = SMALL_LABEL(AS(TASK_STATUS), .width = STATUS_WIDTH, .look.horizontal = PLACE_END);
    element *row = ROW(AS(TASK_ROW), .height = SPACE_XL, .gap = SPACE_S, .padding = PAD(SPACE_S, 0),
                       CHILDREN(name, meter, status));
    return COLUMN(AS(CONTRACTS_TASKS), .gap = 2,
                  CHILDREN(RULE, TABLE_ROWS(AS(CONTRACTS_TASK_LIST), .max_rows = 3, TEMPLATES(row))));
}

static element *contract_table(void) {
    element *count = LABEL(AS(CONTRACTS_COUNT), .style = &STYLE_BADGE, .align_y = PLACE_CENTER,
                           .tooltip = "How many are held, and the most that can be");
    element *name = LABEL(AS(CONTRACTS_ROW_NAME), .style = &STYLE_CELL, .grow = 1);
    element *meter = METER(AS(CONTRACTS_ROW_METER), .width = 28, .height = 4);
    element *status_text = SMALL_LABEL(AS(CONTRACTS_ROW_STATUS), .look.horizontal = PLACE_END);
    element *status =
        STACK(.max_width = STATUS_MAX_WIDTH, CHILDREN(STACK(.width = STATUS_WIDTH), status_text));
    element *row = CHOICE_ROW(AS(CONTRACTS_ROW), .height = 30, .padding = PAD(SPACE_S, 0),
                              CHILDREN(name, meter, status));
    element *list = TABLE_ROWS(AS(CONTRACTS_LIST), .scrollbar = CONTRACTS_SCROLLBAR, TEMPLATES(row));

    element *by_name = SORT_HEADER(AS(CONTRACTS_BY_NAME), .tooltip = "Sort by name");
    element *by_status = SORT_HEADER(AS(CONTRACTS_BY_STATUS), .tooltip = "Sort by status");
    element *body = STACK(.grow = 1, CHILDREN(list, EMPTY_STATE(CONTRACTS_NONE, ICON_SCROLL)));
    return COLUMN(.height = TABLE_HEIGHT, .grow = 4, .gap = 2,
                  CHILDREN(ROW(CHILDREN(by_name, count, SPACER, by_status)), RULE, body, tasks()));
}

// `note` may be NULL.
static void add_fact(element *facts, const char *caption, element *value, element *note) {
    element_edit(value)->grow = 1;
    element *name = SMALL_LABEL(.text = caption, .width = FACT_NAME_WIDTH);
    element_add(facts, ROW(.height = FACT_HEIGHT, .gap = SPACE_S, CHILDREN(name, value, note)));
}

static element *way_there(element *bearing, element *go) {
    return ROW(.gap = SPACE_S, CHILDREN(bearing, go));
}

static element *details(void) {
    element *title =
        LABEL(AS(CONTRACTS_TITLE), .style = &STYLE_HEADING, .look.ink = COLOR_GOLD_LIGHT, .grow = 1);
    element *way = SMALL_BUTTON(AS(CONTRACTS_SHOW_WAY), .icon = ICON_COMPASS,
                                .tooltip = "Show the way to its next place");
    element *pin = SMALL_BUTTON(AS(CONTRACTS_PIN), .icon = ICON_PIN, .tooltip = "Keep it on screen (P)");
    element *abandon = SMALL_BUTTON(AS(CONTRACTS_ABANDON), .text = "Abandon", .style = &STYLE_DANGER);

    element *facts = COLUMN();
    add_fact(facts, "Status", LABEL(AS(CONTRACTS_STATUS)), METER(AS(CONTRACTS_METER), .width = 56));
    add_fact(facts, "Contact", LABEL(AS(CONTRACTS_CONTACT)), NULL);
    add_fact(facts, "Contact location", LABEL(AS(CONTRACTS_CONTACT_LOCATION)),
             way_there(SMALL_LABEL(AS(CONTRACTS_CONTACT_BEARING)),
                       GO_BUTTON(AS(CONTRACTS_GO_TO_CONTACT), .tooltip = "A trip to the contact")));
    add_fact(facts, "Quest location", LABEL(AS(CONTRACTS_QUEST_LOCATION)),
             way_there(SMALL_LABEL(AS(CONTRACTS_QUEST_BEARING)),
                       GO_BUTTON(AS(CONTRACTS_GO_TO_QUEST), .tooltip = "A trip to the quest area")));
    add_fact(facts, "Timed", LABEL(AS(CONTRACTS_TIMED)), NULL);

    element *description =
        PARAGRAPH(AS(CONTRACTS_DESCRIPTION), .style = &STYLE_DIM, .selectable = true, .grow = 1);
    return COLUMN(AS(CONTRACTS_DETAILS), .gap = SPACE_S,
                  CHILDREN(ROW(.gap = SPACE_S, CHILDREN(title, way, pin, abandon)), facts, description));
}

element *modern_contracts(void) {
    element *chosen =
        STACK(.grow = 1, CHILDREN(details(), EMPTY_STATE(CONTRACTS_NONE_SELECTED, ICON_COMPASS)));
    element *foot =
        COLUMN(AS(CONTRACTS_FOOT), .height = FOOT_HEIGHT, .grow = 1, .gap = SPACE_M, CHILDREN(RULE, chosen));
    return WORLD_PANEL(AS(CONTRACTS_ROOT), .gap = SPACE_S,
                       CHILDREN(title_row(), filters(), contract_table(), foot));
}
