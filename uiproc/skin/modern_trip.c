// The trip panel in the modern skin.
#include "uiproc/skin/modern.h"

enum { STEP_HEIGHT = 42 };

static element *step_row(void) {
    element *words = COLUMN(.grow = 1, .pack = PLACE_CENTER,
                            CHILDREN(LABEL(AS(ITEM_NAME), .style = &STYLE_CELL), SMALL_LABEL(AS(ITEM_NOTE))));
    return CHOICE_ROW(AS(ITEM_ROW), .height = STEP_HEIGHT, .padding = PAD(SPACE_S, 0),
                      CHILDREN(LABEL(AS(ITEM_ICON), .style = &STYLE_DIM), words));
}

element *modern_trip(void) {
    element *back = SMALL_BUTTON(AS(TRIP_BACK), .icon = ICON_LEFT, .style = &STYLE_QUIET,
                                 .tooltip = "Back to the order of the ready contracts");
    element *trip =
        COLUMN(AS(TRIP_PAGE), .gap = SPACE_S,
               CHILDREN(LABEL(AS(TRIP_GOAL), .style = &STYLE_STRONG, .look.ink = COLOR_GOLD_LIGHT),
                        PARAGRAPH(AS(TRIP_NOTE), .style = &STYLE_DIM),
                        TABLE_ROWS(AS(TRIP_STEPS), .grow = 1, TEMPLATES(step_row())),
                        BUTTON(AS(TRIP_FOLLOW), .style = &STYLE_PRIMARY)));
    element *stops = STACK(.grow = 1, CHILDREN(TABLE_ROWS(AS(TOUR_STOPS), TEMPLATES(step_row())),
                                               EMPTY_STATE(TOUR_NONE, ICON_SCROLL)));
    element *tour =
        COLUMN(AS(TOUR_PAGE), .gap = SPACE_S,
               CHILDREN(LABEL(.text = "Ready contracts, in order", .style = &STYLE_LABEL), stops));
    return WORLD_PANEL(AS(TRIP_ROOT), .gap = SPACE_S,
                       CHILDREN(PANEL_HEADER(CHILDREN(back)), STACK(.grow = 1, CHILDREN(trip, tour))));
}
