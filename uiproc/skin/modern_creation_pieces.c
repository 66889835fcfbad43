// The pieces that the modern creation pages share.
#include "uiproc/skin/modern_creation.h"

const style STYLE_CHOICE_NOTE = {
    .base = {.type = TYPE_SMALL, .ink = COLOR_FAINT, .vertical = PLACE_CENTER},
    STATES({STATE_HIGHLIGHTED, {.ink = COLOR_DIM}}, {STATE_GHOSTED, {.ink = COLOR_GHOST}}),
};

const style STYLE_NUMBER = {.base = {.type = TYPE_TITLE, .ink = COLOR_GOLD_LIGHT, .vertical = PLACE_CENTER},
                            STATES({STATE_GHOSTED, {.ink = COLOR_GHOST}})};

static const style STYLE_FIGURE_FRAME = {.base.box = {.border = COLOR_LINE, .radius = RADIUS_PANEL}};

element *modern_figure(uint32_t id, const char *name, element *overlay) {
    return STACK(.grow = 1, CHILDREN(VIEWPORT(.id = id, .name = name, .look.box.radius = RADIUS_PANEL),
                                     STACK(.style = &STYLE_FIGURE_FRAME), overlay));
}

element *modern_noted_choice(const char *name) {
    enum { HEIGHT = 48 };
    return CHOICE_ROW(.id = CHOICE_ITEM, .name = name, .flow = FLOW_COLUMN, .height = HEIGHT,
                      .pack = PLACE_CENTER, .gap = 1,
                      CHILDREN(LABEL(AS(CHOICE_NAME), .style = &STYLE_CELL),
                               LABEL(AS(CHOICE_NOTE), .style = &STYLE_CHOICE_NOTE)));
}

element *modern_counter(uint32_t id, const char *caption, const char *note, color ink) {
    return ROW(.id = id, .name = caption, .grow = 1, .style = &STYLE_WELL, .padding = PAD(SPACE_M, SPACE_M),
               CHILDREN(COLUMN(.grow = 1, .pack = PLACE_CENTER,
                               CHILDREN(LABEL(.text = caption, .style = &STYLE_STRONG),
                                        LABEL(.text = note, .style = &STYLE_CHOICE_NOTE))),
                        LABEL(AS(COUNTER_VALUE), .style = &STYLE_NUMBER, .look.ink = ink)));
}

element *modern_toggle_pair(uint32_t first, const char *first_caption, uint32_t second,
                            const char *second_caption) {
    return ROW(.style = &STYLE_WELL, .padding = PAD(3, 3), .gap = 2,
               CHILDREN(BUTTON(.id = first, .text = first_caption, .style = &STYLE_TAB, .grow = 1),
                        BUTTON(.id = second, .text = second_caption, .style = &STYLE_TAB, .grow = 1)));
}

static element *sheet_pair(uint32_t id, uint32_t label, uint32_t value) {
    enum { LINE_HEIGHT = 24 };
    return ROW(.id = id, .height = LINE_HEIGHT, .gap = SPACE_S, .padding.right = SPACE_XS,
               CHILDREN(LABEL(.id = label, .style = &STYLE_DIM, .grow = 1),
                        LABEL(.id = value, .style = &STYLE_STRONG)));
}

element *modern_sheet(uint32_t id, const char *name, uint32_t scrollbar) {
    element *heading =
        ROW(AS(SHEET_HEADING_ROW), .height = ROW_HEIGHT + SPACE_XS, .padding.top = SPACE_M,
            CHILDREN(LABEL(AS(SHEET_HEADING_TEXT), .style = &STYLE_LABEL, .look.ink = COLOR_GOLD)));
    return SCROLL_LIST(.id = id, .name = name, .scrollbar = scrollbar, .padding.right = -SCROLLBAR_WIDTH,
                       .grow = 1,
                       TEMPLATES(sheet_pair(SHEET_FACT_ROW, SHEET_FACT_TEXT, CHOICE_VALUE), heading,
                                 sheet_pair(SHEET_NUMBER_ROW, SHEET_NUMBER_NAME, SHEET_NUMBER_VALUE)));
}
