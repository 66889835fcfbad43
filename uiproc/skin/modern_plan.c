// The creation screen's Plan view in the modern skin.
#include "uiproc/skin/modern_creation.h"

enum {
    LINE_HEIGHT = 28,
    STEP_SIDE = 22,
    AMOUNT_WIDTH = 36,
    FILL_WIDTH = 38,
    NUMBER_WIDTH = 46,
    OTHER_WIDTH = 76
};
enum { RANKS_WIDTH = 2 * STEP_SIDE + AMOUNT_WIDTH, TRAIN_WIDTH = 104 };

#define NOTE(...) LABEL(.style = &STYLE_CHOICE_NOTE, __VA_ARGS__)
#define NUMBER_NOTE(...) NOTE(.look.horizontal = PLACE_END, __VA_ARGS__)
#define GROUP_NAME LABEL(AS(ITEM_NAME), .style = &STYLE_LABEL, .look.ink = COLOR_GOLD, .grow = 1)
#define TAB(...) SMALL_BUTTON(.style = &STYLE_TAB, __VA_ARGS__)
// A list's rows take the keys themselves, so Tab passes their buttons by.
#define ROW_BUTTON(...)                                                                                      \
    BUTTON(.style = &STYLE_QUIET, .height = STEP_SIDE, .align_y = PLACE_CENTER, .skips_focus = true,         \
           __VA_ARGS__)
#define SMALL_PRINT                                                                                          \
    { .type = TYPE_SMALL, .margin = PAD(SPACE_XS, 0) }

static element *top_bar(void) {
    return ROW(.gap = SPACE_XS,
               CHILDREN(LABEL(.text = "Plan", .style = &STYLE_HEADING),
                        LABEL(AS(PLAN_SUBJECT), .style = &STYLE_DIM, .grow = 1, .look.margin.left = SPACE_M),
                        BUTTON(AS(PLAN_UNDO), .icon = ICON_UNDO, .style = &STYLE_QUIET,
                               .tooltip = "Undo (Ctrl+Z)"),
                        BUTTON(AS(PLAN_REDO), .icon = ICON_REDO, .style = &STYLE_QUIET,
                               .tooltip = "Redo (Ctrl+Y)"),
                        BUTTON(AS(PLAN_SAVE), .icon = ICON_SAVE, .text = "Save", .style = &STYLE_QUIET,
                               .tooltip = "Keep the character and its plan as a build (Ctrl+S)"),
                        BUTTON(AS(PLAN_EXPORT), .icon = ICON_SCROLL, .text = "Export", .style = &STYLE_QUIET,
                               .tooltip = "Save it as a file for AC Character Planner (Ctrl+E)"),
                        STACK(.width = SPACE_S),
                        BUTTON(AS(PLAN_DONE), .text = "Done", .style = &STYLE_PRIMARY, .width = 96,
                               .tooltip = "Back to the new character (Esc)")));
}

static element *counter(const char *caption, element *number, element *note, float width) {
    element_edit(number)->style = &STYLE_STRONG;
    return COLUMN(.width = width, .pack = PLACE_CENTER, .style = &STYLE_WELL,
                  .padding = PAD(SPACE_M, SPACE_XS), CHILDREN(NOTE(.text = caption), number, note));
}

static element *level_panel(void) {
    enum { HEIGHT = 62, LEVEL_WIDTH = 72, LEVEL_HEIGHT = 44, MARKS_HEIGHT = 12 };
    element *slider =
        COLUMN(.grow = 1, .pack = PLACE_CENTER, .padding.top = MARKS_HEIGHT,
               CHILDREN(SLIDER(AS(PLAN_SLIDER)), STACK(AS(PLAN_MARKS), .height = MARKS_HEIGHT)));
    element *row =
        ROW(.gap = SPACE_S, .height = HEIGHT,
            CHILDREN(LABEL(.text = "Level", .style = &STYLE_HEADING, .look.margin = PAD(SPACE_XS, 0)),
                     ENTRY(AS(PLAN_LEVEL), .width = LEVEL_WIDTH, .height = LEVEL_HEIGHT,
                           .align_y = PLACE_CENTER,
                           .look = {.type = TYPE_TITLE, .ink = COLOR_GOLD_LIGHT, .horizontal = PLACE_CENTER}),
                     BUTTON(AS(PLAN_EARLIER), .icon = ICON_LEFT, .style = &STYLE_QUIET, .skips_focus = true,
                            .tooltip = "The stage before (Alt+Left)"),
                     slider,
                     BUTTON(AS(PLAN_LATER), .icon = ICON_RIGHT, .style = &STYLE_QUIET, .skips_focus = true,
                            .tooltip = "The next stage (Alt+Right)"),
                     counter("Experience left", LABEL(AS(PLAN_XP_LEFT), .look.type = TYPE_HEADING),
                             NOTE(AS(PLAN_XP_NOTE)), 184),
                     counter("Skill credits left", LABEL(AS(PLAN_CREDITS_LEFT), .look.type = TYPE_HEADING),
                             NOTE(AS(PLAN_CREDITS_NOTE)), 140)));
    return PANEL(.padding = PAD(SPACE_M, SPACE_S), CHILDREN(row));
}

static element *tab_pair(element *first, element *second) {
    return ROW(.style = &STYLE_WELL, .padding = PAD(3, 3), .gap = 2, CHILDREN(first, second));
}

static element *strength_stepper(uint32_t id, const char *caption, float width) {
    return ROW(.id = id, .name = caption,
               CHILDREN(LABEL(.text = caption, .style = &STYLE_DIM, .look.margin = PAD(SPACE_S, 0)),
                        SMALL_BUTTON(AS(PLAN_LESS), .icon = ICON_MINUS, .width = SMALL_CONTROL_HEIGHT),
                        LABEL(AS(PLAN_AMOUNT), .style = &STYLE_STRONG, .width = width,
                              .look.horizontal = PLACE_CENTER),
                        SMALL_BUTTON(AS(PLAN_MORE), .icon = ICON_PLUS, .width = SMALL_CONTROL_HEIGHT)));
}

static element *row_stepper(void) {
    return ROW(.width = RANKS_WIDTH,
               CHILDREN(STACK(.width = STEP_SIDE,
                              CHILDREN(ROW_BUTTON(AS(PLAN_LESS), .icon = ICON_MINUS, .width = STEP_SIDE))),
                        LABEL(AS(PLAN_AMOUNT), .style = &STYLE_BODY, .width = AMOUNT_WIDTH,
                              .look.horizontal = PLACE_CENTER),
                        STACK(.width = STEP_SIDE,
                              CHILDREN(ROW_BUTTON(AS(PLAN_MORE), .icon = ICON_PLUS, .width = STEP_SIDE)))));
}

static element *stats_list(void) {
    element *row = CHOICE_ROW(
        AS(PLAN_STAT_ROW), .height = LINE_HEIGHT, .gap = SPACE_XS,
        CHILDREN(
            LABEL(AS(ITEM_NAME), .style = &STYLE_BODY, .grow = 1),
            STACK(.width = TRAIN_WIDTH,
                  CHILDREN(ROW_BUTTON(AS(PLAN_TRAIN), .text = "", .look = SMALL_PRINT))),
            row_stepper(),
            STACK(.width = FILL_WIDTH,
                  CHILDREN(ROW_BUTTON(AS(PLAN_FILL), .text = "Max", .look = SMALL_PRINT,
                                      .tooltip = "As many ranks as the experience left pays for (M)"))),
            LABEL(AS(PLAN_BASE), .style = &STYLE_DIM, .width = NUMBER_WIDTH, .look.horizontal = PLACE_END),
            LABEL(AS(PLAN_VALUE), .style = &STYLE_STRONG, .width = NUMBER_WIDTH,
                  .look.horizontal = PLACE_END),
            LABEL(AS(PLAN_OTHER), .style = &STYLE_STRONG, .width = OTHER_WIDTH, .look.horizontal = PLACE_END),
            SMALL_LABEL(AS(PLAN_DIFFERENCE), .width = NUMBER_WIDTH, .look.horizontal = PLACE_END)));
    element *heading =
        ROW(AS(PLAN_STAT_HEADING), .height = LINE_HEIGHT, .gap = SPACE_XS,
            .padding = {SPACE_M, SPACE_S, SPACE_M, 0},
            CHILDREN(GROUP_NAME, NOTE(.text = "Ranks", .width = RANKS_WIDTH, .look.horizontal = PLACE_CENTER),
                     STACK(.width = FILL_WIDTH),
                     NUMBER_NOTE(AS(PLAN_BASE), .text = "Base", .width = NUMBER_WIDTH,
                                 .tooltip = "From attributes and ranks"),
                     NUMBER_NOTE(AS(PLAN_VALUE), .text = "Value", .width = NUMBER_WIDTH,
                                 .tooltip = "With buffs and augmentations"),
                     NUMBER_NOTE(AS(PLAN_OTHER), .width = OTHER_WIDTH),
                     NUMBER_NOTE(AS(PLAN_DIFFERENCE), .text = "Lead", .width = NUMBER_WIDTH)));
    return TABLE_ROWS(AS(PLAN_STATS_LIST), TEMPLATES(row, heading));
}

static element *extras_list(void) {
    enum { NAME_WIDTH = 228, PRICE_WIDTH = 124 };
    element *row = CHOICE_ROW(AS(PLAN_EXTRA_ROW), .height = LINE_HEIGHT, .gap = SPACE_XS,
                              CHILDREN(LABEL(AS(ITEM_NAME), .style = &STYLE_BODY, .width = NAME_WIDTH),
                                       NOTE(AS(ITEM_NOTE), .grow = 1),
                                       NUMBER_NOTE(AS(PLAN_PRICE), .width = PRICE_WIDTH), row_stepper()));
    element *heading =
        ROW(AS(PLAN_EXTRA_HEADING), .height = LINE_HEIGHT, .padding = {SPACE_M, SPACE_S, SPACE_M, 0},
            CHILDREN(GROUP_NAME, NOTE(AS(ITEM_NOTE))));
    return TABLE_ROWS(AS(PLAN_EXTRAS_LIST), TEMPLATES(row, heading));
}

static element *sheet_panel(void) {
    element *tabs = tab_pair(TAB(AS(PLAN_SHOW_SHEET), .text = "Sheet", .tooltip = "Alt+1"),
                             TAB(AS(PLAN_SHOW_EXTRAS), .text = "Extras",
                                 .tooltip = "Quests, augmentations and luminance (Alt+2)"));
    element *header = ROW(.gap = SPACE_S, CHILDREN(tabs, SPACER, strength_stepper(PLAN_BUFFS, "Buffs", 48),
                                                   strength_stepper(PLAN_CANTRIPS, "Cantrips", 84)));
    return PANEL(.grow = 1, .gap = SPACE_S, .padding = PAD(SPACE_M, SPACE_M),
                 CHILDREN(header, STACK(.grow = 1, CHILDREN(stats_list(), extras_list()))));
}

static element *stages_list(void) {
    element *step = CHOICE_ROW(
        AS(PLAN_STEP_ROW), .height = LINE_HEIGHT, .gap = SPACE_XS, .padding = {.left = SPACE_M, .right = 2},
        CHILDREN(LABEL(AS(ITEM_NAME), .style = &STYLE_BODY, .grow = 1), SMALL_LABEL(AS(ITEM_NOTE)),
                 ROW_BUTTON(AS(PLAN_REMOVE), .icon = ICON_CLOSE, .width = STEP_SIDE,
                            .tooltip = "Remove this step (Delete)")));
    element *stage =
        ROW(AS(PLAN_STAGE_ROW), .height = LINE_HEIGHT, .gap = SPACE_S,
            .padding = {SPACE_M, SPACE_S, SPACE_S, 0}, CHILDREN(GROUP_NAME, SMALL_LABEL(AS(ITEM_NOTE))));
    return TABLE_ROWS(AS(PLAN_STAGES), TEMPLATES(step, stage));
}

static element *builds_list(void) {
    element *row =
        CHOICE_ROW(AS(PLAN_BUILD_ROW), .flow = FLOW_COLUMN, .height = 48, .pack = PLACE_CENTER, .gap = 1,
                   CHILDREN(LABEL(AS(ITEM_NAME), .style = &STYLE_CELL), NOTE(AS(ITEM_NOTE))));
    return TABLE_ROWS(AS(PLAN_BUILDS), TEMPLATES(row));
}

static element *side_panel(void) {
    enum { WIDTH = 396 };
    element *tabs = tab_pair(TAB(AS(PLAN_SHOW_STAGES), .text = "Stages", .grow = 1, .tooltip = "Alt+3"),
                             TAB(AS(PLAN_SHOW_BUILDS), .text = "Compare", .grow = 1,
                                 .tooltip = "Show a saved build beside this one (Alt+4)"));
    return PANEL(.width = WIDTH, .gap = SPACE_S, .padding = PAD(SPACE_M, SPACE_M),
                 CHILDREN(tabs, ERROR_PARAGRAPH(.look.type = TYPE_SMALL),
                          STACK(.grow = 1, CHILDREN(stages_list(), builds_list(),
                                                    EMPTY_STATE(PLAN_SIDE_NONE, ICON_FLAG)))));
}

element *modern_plan(void) {
    enum { MAX_WIDTH = 1280 };
    element *panels = ROW(.grow = 1, .gap = SPACE_M, CHILDREN(sheet_panel(), side_panel()));
    element *keys = NOTE(AS(PLAN_KEYS), .look.horizontal = PLACE_CENTER);
    return modern_screen(PLAN_ROOT, top_bar(),
                         COLUMN(.gap = SPACE_M, .max_width = MAX_WIDTH, .padding = PAD(SPACE_L, SPACE_M),
                                CHILDREN(level_panel(), panels, keys)));
}
