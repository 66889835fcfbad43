// The overlay's contents.
#include "uiproc/skin/modern.h"

enum {
    TITLE_HEIGHT = 30,
    DIAL_SIZE = 52,
    CONTRACT_HEIGHT = 44,
    METER_WIDTH = 64,
    SLIDER_WIDTH = 84,
    MAP_HEIGHT = 150
};

#define NOTE(...) PARAGRAPH(.style = &STYLE_SMALL, __VA_ARGS__)

static element *title_row(void) {
    element *name = LABEL(AS(OVERLAY_CHARACTER), .style = &STYLE_LABEL, .grow = 1);
    element *where = SMALL_LABEL(AS(OVERLAY_WHERE), .look.ink = COLOR_FAINT);
    element *opacity = SLIDER(AS(OVERLAY_OPACITY), .width = SLIDER_WIDTH);
    element_edit(element_find(opacity, SLIDER_TRACK))->look.box.fill = COLOR_LINE_STRONG;
    element *close = BUTTON(AS(OVERLAY_CLOSE), .icon = ICON_CLOSE, .style = &STYLE_QUIET, .height = SPACE_XL);
    return ROW(.height = TITLE_HEIGHT, .gap = SPACE_S, .padding = {.left = SPACE_M + 1, .right = SPACE_XS},
               CHILDREN(name, where, opacity, close));
}

static element *next_goal(void) {
    element *dial = STACK(AS(OVERLAY_ARROW), .width = DIAL_SIZE, .height = DIAL_SIZE);
    element *distance = LABEL(AS(OVERLAY_DISTANCE), .style = &STYLE_HEADING, .look.ink = COLOR_GOLD_LIGHT);
    element *what = PARAGRAPH(AS(OVERLAY_GOAL));
    element *contract = SMALL_LABEL(AS(OVERLAY_GOAL_CONTRACT));
    return ROW(AS(OVERLAY_NEXT), .gap = SPACE_M, .padding = PAD(SPACE_M, SPACE_S),
               .look.box = {.fill = COLOR_RAISED, .fill_bottom = COLOR_PANEL},
               CHILDREN(dial, COLUMN(.grow = 1, .pack = PLACE_CENTER, CHILDREN(distance, what, contract))));
}

static element *contract_list(void) {
    element *name = LABEL(AS(OVERLAY_ROW_NAME), .style = &STYLE_STRONG, .grow = 1);
    element *status = SMALL_LABEL(AS(OVERLAY_ROW_STATUS), .grow = 1);
    element *timer = LABEL(AS(OVERLAY_ROW_TIMER), .style = &STYLE_LABEL);
    element *meter =
        METER(AS(OVERLAY_ROW_METER), .width = METER_WIDTH, .height = 4, .look.box.fill = COLOR_LINE);
    element *row = COLUMN(
        AS(OVERLAY_ROW), .height = CONTRACT_HEIGHT, .pack = PLACE_CENTER, .padding = PAD(SPACE_M, 0),
        CHILDREN(ROW(.gap = SPACE_S, CHILDREN(name, timer)), ROW(.gap = SPACE_S, CHILDREN(status, meter))));
    return element_new(&(element_desc){.kind = ELEMENT_LIST, AS(OVERLAY_LIST), TEMPLATES(row)});
}

// The grip lies over all but the title row's controls, so that the window can be dragged by any other part.
element *modern_overlay(void) {
    element *note = NOTE(AS(OVERLAY_NOTE), .look.margin = PAD(SPACE_M, SPACE_XS));
    element *warning = NOTE(AS(OVERLAY_WARNING), .icon = ICON_WARNING,
                            .look = {.ink = COLOR_GOLD, .margin = PAD(SPACE_M, SPACE_XS)});
    element *body =
        COLUMN(.gap = 2, .padding = {.left = 1, .top = TITLE_HEIGHT, .right = 1, .bottom = SPACE_XS},
               CHILDREN(next_goal(), STACK(AS(OVERLAY_MAP), .height = MAP_HEIGHT), contract_list(), note,
                        warning));
    element *grip = STACK(AS(OVERLAY_GRIP), .kind = ELEMENT_BUTTON, .skips_focus = true);
    return STACK(AS(OVERLAY_ROOT), .align_y = PLACE_START,
                 .look.box = {.fill = COLOR_GROUND, .border = COLOR_CHOSEN_LINE},
                 CHILDREN(body, grip, title_row()));
}
