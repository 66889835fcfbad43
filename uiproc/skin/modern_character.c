// The character panel in the modern skin.
#include "uiproc/skin/modern.h"

enum { STAT_HEIGHT = 30, STAT_BUTTON_HEIGHT = 24, COST_WIDTH = 108, TEN_WIDTH = 42, VALUE_WIDTH = 36 };

#define PAGE_TAB(...)                                                                                        \
    SMALL_BUTTON(.style = &STYLE_TAB, .grow = 1, .look.margin = PAD(SPACE_XS, 0), __VA_ARGS__)
#define STAT_BUTTON(...)                                                                                     \
    BUTTON(.height = STAT_BUTTON_HEIGHT, .align_y = PLACE_CENTER,                                            \
           .look = {.type = TYPE_LABEL, .margin = PAD(SPACE_XS, 0)}, __VA_ARGS__)

static element *title_row(void) {
    element *recall =
        SMALL_BUTTON(AS(SHEET_RECALL), .text = "Recall", .icon = ICON_PORTAL, .style = &STYLE_QUIET,
                     .tooltip = "Return to your lifestone, for half of your mana");
    return PANEL_HEADER(CHILDREN(SPACER, recall));
}

static element *experience(void) {
    element *level = LABEL(AS(SHEET_LEVEL), .style = &STYLE_HEADING, .look.ink = COLOR_GOLD_LIGHT);
    element *figures = ROW(.gap = SPACE_S, CHILDREN(level, SMALL_LABEL(AS(SHEET_XP), .grow = 1),
                                                    SMALL_LABEL(AS(SHEET_NEXT_LEVEL))));
    return COLUMN(.gap = SPACE_XS, CHILDREN(figures, METER(AS(SHEET_LEVEL_METER))));
}

static element *figure(const char *caption, element *value, float share) {
    element_edit(value)->style = &STYLE_STRONG;
    return COLUMN(.grow = share, .pack = PLACE_CENTER,
                  CHILDREN(SMALL_LABEL(.text = caption, .look.ink = COLOR_FAINT), value));
}

static element *figures(void) {
    return ROW(.style = &STYLE_WELL, .height = 48, .gap = SPACE_S, .padding = PAD(SPACE_M, 0),
               CHILDREN(figure("Unspent XP", LABEL(AS(SHEET_UNSPENT)), 8),
                        figure("Skill credits", LABEL(AS(SHEET_CREDITS)), 6),
                        figure("Pyreals", LABEL(AS(SHEET_COINS)), 6),
                        figure("Burden", LABEL(AS(SHEET_BURDEN)), 4)));
}

static element *tabs(void) {
    return ROW(.style = &STYLE_WELL, .gap = 2, .padding = PAD(3, 3),
               CHILDREN(PAGE_TAB(AS(SHEET_SHOW_ATTRIBUTES), .text = "Attributes", .width = 30),
                        PAGE_TAB(AS(SHEET_SHOW_SKILLS), .text = "Skills"),
                        PAGE_TAB(AS(SHEET_SHOW_ENCHANTMENTS), .width = 80),
                        PAGE_TAB(AS(SHEET_SHOW_PLAN), .text = "Plan")));
}

static element *stat_list(void) {
    element *heading =
        ROW(AS(STAT_HEADING), .height = SPACE_XL, .padding = PAD(SPACE_S, 0),
            CHILDREN(LABEL(AS(STAT_HEADING_TEXT), .style = &STYLE_LABEL, .look.ink = COLOR_GOLD)));
    element *cost =
        STACK(.width = COST_WIDTH, CHILDREN(STAT_BUTTON(AS(STAT_SPEND)),
                                            SMALL_LABEL(AS(STAT_COST), .look.horizontal = PLACE_END)));
    element *ten = STACK(AS(STAT_TEN_SLOT), .width = TEN_WIDTH,
                         CHILDREN(STAT_BUTTON(AS(STAT_RAISE_TEN), .text = "+10")));
    element *row =
        ROW(AS(STAT_ROW), .height = STAT_HEIGHT, .gap = SPACE_XS, .padding = {.left = SPACE_S, .right = 2},
            CHILDREN(LABEL(AS(STAT_NAME), .grow = 1), SMALL_LABEL(AS(STAT_NOTE)),
                     LABEL(AS(STAT_VALUE), .style = &STYLE_STRONG, .width = VALUE_WIDTH,
                           .look.horizontal = PLACE_END),
                     STACK(.width = SPACE_XS), cost, ten));
    return TABLE_ROWS(AS(SHEET_STATS), TEMPLATES(row, heading));
}

static element *enchantment_list(void) {
    element *words = COLUMN(.grow = 1, .pack = PLACE_CENTER,
                            CHILDREN(LABEL(AS(SPELL_NAME)), SMALL_LABEL(AS(SPELL_EFFECT))));
    element *time = SMALL_LABEL(AS(SPELL_LEFT));
    element *row = ROW(AS(SPELL_ROW), .height = 42, .gap = SPACE_M, .padding = PAD(SPACE_S, 0),
                       CHILDREN(LABEL(AS(SPELL_MARK), .style = &STYLE_DIM), words, time));
    return TABLE_ROWS(AS(SHEET_SPELLS), TEMPLATES(row));
}

static element *name_over_note(void) {
    return COLUMN(.grow = 1, .pack = PLACE_CENTER,
                  CHILDREN(LABEL(AS(ITEM_NAME)), SMALL_LABEL(AS(ITEM_NOTE))));
}

static element *plan_page(void) {
    enum { HEIGHT = 42, LEVEL_WIDTH = 28, BUTTON_WIDTH = 60 };
    element *level = LABEL(AS(NEXT_LEVEL), .style = &STYLE_STRONG, .width = LEVEL_WIDTH,
                           .tooltip = "The level that it is planned for");
    element *gain = LABEL(AS(NEXT_GAIN), .style = &STYLE_STRONG, .look.ink = COLOR_GOOD,
                          .tooltip = "The ranks that Spend would add");
    element *step = ROW(AS(NEXT_STEP_ROW), .height = HEIGHT, .gap = SPACE_S, .padding = PAD(SPACE_S, 0),
                        CHILDREN(level, name_over_note(), gain,
                                 STAT_BUTTON(AS(NEXT_TRAIN), .text = "Train", .width = BUTTON_WIDTH)));
    element *build = ROW(
        AS(NEXT_BUILD_ROW), .height = HEIGHT, .gap = SPACE_S, .padding = PAD(SPACE_S, 0),
        CHILDREN(name_over_note(), STAT_BUTTON(AS(NEXT_FOLLOW), .text = "Follow", .width = BUTTON_WIDTH)));
    element *lists = STACK(.grow = 1, CHILDREN(TABLE_ROWS(AS(NEXT_STEPS), TEMPLATES(step)),
                                               TABLE_ROWS(AS(NEXT_BUILDS), TEMPLATES(build))));
    element *buttons =
        ROW(.gap = SPACE_S, CHILDREN(BUTTON(AS(NEXT_CHANGE), .text = "Change", .style = &STYLE_QUIET,
                                            .tooltip = "Follow another saved build's plan"),
                                     BUTTON(AS(NEXT_SPEND), .text = "", .style = &STYLE_PRIMARY, .grow = 1)));
    return COLUMN(AS(SHEET_PLAN_PAGE), .gap = SPACE_S, CHILDREN(lists, buttons));
}

element *modern_character(void) {
    element *vitae = PARAGRAPH(AS(SHEET_VITAE), .style = &STYLE_ERROR_NOTE, .look.type = TYPE_SMALL);
    element *summary =
        COLUMN(AS(SHEET_SUMMARY), .gap = SPACE_S, CHILDREN(experience(), figures(), vitae, tabs()));
    element *pages = STACK(.grow = 1, CHILDREN(stat_list(), enchantment_list(), plan_page(),
                                               EMPTY_STATE(SHEET_NONE, ICON_PERSON)));
    return WORLD_PANEL(AS(SHEET_ROOT), .gap = SPACE_S, CHILDREN(title_row(), summary, pages));
}
