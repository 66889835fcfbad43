#include "uiproc/timeline/inspector/layout.h"

enum {
    LIST_WIDTH = 420,
    FIELDS_WIDTH = 280,
    TOP_HEIGHT = 48,
    BOTTOM_HEIGHT = 64,
    GUTTER = SCROLLBAR_WIDTH + 2
};

#define QUIET_BUTTON(...) SMALL_BUTTON(.style = &STYLE_QUIET, .align_y = PLACE_CENTER, __VA_ARGS__)
#define STEP_BUTTON(...)                                                                                     \
    BUTTON(.style = &STYLE_QUIET, .align_y = PLACE_CENTER, .skips_focus = true, __VA_ARGS__)
#define GROUP_TAB(...)                                                                                       \
    BUTTON(.style = &STYLE_TAB, .height = 24, .look = {.type = TYPE_LABEL, .margin = PAD(SPACE_S, 0)},       \
           __VA_ARGS__)
#define TABLE_ROW(...) CHOICE_ROW(AS(ITEM_ROW), .height = ENTRY_ROW_HEIGHT, __VA_ARGS__)
#define CELL(...) SMALL_LABEL(__VA_ARGS__)
#define ROWS(...) SCROLL_LIST(.padding.right = -GUTTER, __VA_ARGS__)
#define INSPECTOR_PANEL(...)                                                                                 \
    PANEL(.gap = SPACE_S, .padding = {SPACE_M, SPACE_M, GUTTER + 2, SPACE_S}, __VA_ARGS__)

static element *top_bar(void) {
    element *title = LABEL(.text = "Timeline", .style = &STYLE_HEADING, .look.ink = COLOR_GOLD_LIGHT);
    element *reload = QUIET_BUTTON(AS(TIMELINE_RELOAD), .icon = ICON_TURN_RIGHT, .text = "Reload",
                                   .tooltip = "Read it again (F5)");
    element *start = SMALL_BUTTON(AS(RANGE_START), .text = "Start here", .align_y = PLACE_CENTER,
                                  .tooltip = "The range to save starts with this entry ( [ )");
    element *end = SMALL_BUTTON(AS(RANGE_END), .text = "End here", .align_y = PLACE_CENTER,
                                .tooltip = "The range to save ends with this entry ( ] )");
    element *clear = QUIET_BUTTON(AS(RANGE_CLEAR), .icon = ICON_CLOSE, .tooltip = "Take all of it again");
    element *save = SMALL_BUTTON(AS(RANGE_SAVE), .text = "Save", .icon = ICON_SAVE, .style = &STYLE_PRIMARY,
                                 .align_y = PLACE_CENTER,
                                 .tooltip = "Save the range as a recording that stands alone (Ctrl+S)");
    element *name =
        LABEL(AS(TIMELINE_NAME), .style = &STYLE_STRONG, .max_width = 260, .look.margin.left = SPACE_S);
    return ROW(.style = &STYLE_BAR, .height = TOP_HEIGHT, .padding = PAD(SPACE_L, 0), .gap = SPACE_S,
               CHILDREN(title, name, SMALL_LABEL(AS(TIMELINE_NOTE), .grow = 1), reload,
                        LABEL(AS(RANGE_TEXT), .style = &STYLE_BADGE, .align_y = PLACE_CENTER), clear, start,
                        end, save));
}

static element *entries_panel(void) {
    element *search = ENTRY(AS(ENTRIES_SEARCH), .icon = ICON_SEARCH, .height = 30,
                            .placeholder = "Filter: contract stage=6 -tick");
    element *tabs =
        ROW(.gap = 2,
            CHILDREN(
                GROUP_TAB(AS(ENTRIES_ALL), .text = "All", .tooltip = "Every entry (1)"),
                GROUP_TAB(AS(ENTRIES_CHANGES), .text = "Changes", .tooltip = "What changed the state (2)"),
                GROUP_TAB(AS(ENTRIES_COMMANDS), .text = "Commands", .tooltip = "What the player did (3)"),
                GROUP_TAB(AS(ENTRIES_PROBLEMS), .text = "Problems",
                          .tooltip = "What was refused or unreadable, or failed (4)"),
                SMALL_LABEL(AS(ENTRIES_COUNT), .grow = 1,
                            .look = {.ink = COLOR_FAINT, .horizontal = PLACE_END})));
    element *row =
        TABLE_ROW(.gap = 6, .padding = {.right = SPACE_XS},
                  CHILDREN(STACK(AS(ENTRY_RANGE_MARK), .width = 3),
                           CELL(AS(ENTRY_LINE), .look = {.ink = COLOR_FAINT, .horizontal = PLACE_END}),
                           CELL(AS(ENTRY_TIME), .look = {.ink = COLOR_FAINT, .horizontal = PLACE_END}),
                           CELL(AS(ENTRY_TEXT), .look.ink = COLOR_TEXT, .look.type = TYPE_LABEL,
                                .look.margin.left = 2),
                           CELL(AS(ITEM_NOTE), .grow = 1), CELL(AS(ENTRY_ICON))));
    element *rows = STACK(.grow = 1, CHILDREN(ROWS(AS(ENTRIES_LIST), TEMPLATES(row)),
                                              EMPTY_STATE(ENTRIES_NONE, ICON_SEARCH)));
    return INSPECTOR_PANEL(.width = LIST_WIDTH, CHILDREN(search, tabs, RULE, rows));
}

static element *screen_view(void) {
    element *note = PARAGRAPH(AS(MOMENT_NOTE), .style = &STYLE_DIM, .max_width = 400, .align_y = PLACE_CENTER,
                              .look.horizontal = PLACE_CENTER);
    return STACK(AS(MOMENT_VIEW), .grow = 1, .blocks = true,
                 .look.box = {.fill = COLOR_WELL, .radius = RADIUS_CONTROL}, CHILDREN(note));
}

static element *fields_panel(void) {
    element *title =
        ROW(.gap = SPACE_S, CHILDREN(LABEL(AS(FIELDS_TITLE), .style = &STYLE_HEADING, .grow = 1),
                                     LABEL(AS(FIELDS_KIND), .style = &STYLE_BADGE, .align_y = PLACE_CENTER)));
    element *description = PARAGRAPH(AS(FIELDS_DESCRIPTION), .style = &STYLE_SMALL);
    element *row = ROW(
        AS(ITEM_ROW), .height = 22, .gap = SPACE_S,
        CHILDREN(CELL(AS(FIELD_NAME), .grow = 4), CELL(AS(FIELD_VALUE), .grow = 5, .look.ink = COLOR_TEXT)));
    return INSPECTOR_PANEL(
        AS(FIELDS_PANEL), .width = FIELDS_WIDTH,
        CHILDREN(title, description, RULE, ROWS(AS(FIELDS_LIST), .grow = 1, TEMPLATES(row))));
}

static element *changes_panel(void) {
    element *hint = SMALL_LABEL(.text = "Tick a change to expect it, or right-click a text on the screen",
                                .grow = 1, .look = {.ink = COLOR_FAINT, .horizontal = PLACE_END});
    element *title =
        ROW(.gap = SPACE_S,
            CHILDREN(LABEL(.text = "Changes", .style = &STYLE_HEADING),
                     LABEL(AS(CHANGES_COUNT), .style = &STYLE_BADGE, .align_y = PLACE_CENTER), hint));
    element *outcome = PARAGRAPH(AS(FIELDS_OUTCOME), .style = &STYLE_ERROR_NOTE, .icon = ICON_WARNING,
                                 .selectable = true, .look.type = TYPE_SMALL);
    element *tick =
        BUTTON(AS(CHANGE_EXPECT), .width = 16, .height = 16, .align_y = PLACE_CENTER, .skips_focus = true,
               .look = {.type = TYPE_LABEL, .box.radius = 4, .margin = PAD(1, 1)},
               .tooltip = "Expect this in the saved range (Enter)");
    element *row = TABLE_ROW(.padding = PAD(SPACE_XS, 0),
                             CHILDREN(tick, CELL(AS(CHANGE_PATH), .grow = 5, .look.ink = COLOR_TEXT),
                                      CELL(AS(CHANGE_BEFORE), .grow = 3, .look.horizontal = PLACE_END),
                                      CELL(AS(CHANGE_ARROW), .icon = ICON_RIGHT, .look.ink = COLOR_GHOST),
                                      CELL(AS(CHANGE_AFTER), .grow = 5)));
    element *rows = STACK(.grow = 1, CHILDREN(ROWS(AS(CHANGES_LIST), TEMPLATES(row)),
                                              EMPTY_STATE(CHANGES_NONE, ICON_LIST)));
    return INSPECTOR_PANEL(AS(CHANGES_PANEL), CHILDREN(title, outcome, RULE, rows));
}

static element *bottom_bar(void) {
    element *buttons =
        ROW(CHILDREN(STEP_BUTTON(AS(GO_FIRST), .icon = ICON_FIRST, .tooltip = "The first entry (Home)"),
                     STEP_BUTTON(AS(GO_BACK), .icon = ICON_LEFT, .tooltip = "Step back (Left)"),
                     BUTTON(AS(GO_PLAY), .icon = ICON_PLAY, .align_y = PLACE_CENTER, .skips_focus = true,
                            .tooltip = "Play or pause (Space)"),
                     STEP_BUTTON(AS(GO_FORWARD), .icon = ICON_RIGHT, .tooltip = "Step forward (Right)"),
                     STEP_BUTTON(AS(GO_LAST), .icon = ICON_LAST, .tooltip = "The last entry (End)")));
    element *position =
        COLUMN(.width = 104, .pack = PLACE_CENTER,
               CHILDREN(LABEL(AS(GO_TIME), .style = &STYLE_STRONG), SMALL_LABEL(AS(GO_LINE))));
    element *scrubber =
        VIEWPORT(AS(SCRUBBER), .grow = 1, .height = 44, .align_y = PLACE_CENTER, .skips_focus = true);
    return ROW(.style = &STYLE_BAR, .height = BOTTOM_HEIGHT, .padding = PAD(SPACE_M, 0), .gap = SPACE_M,
               CHILDREN(
                   buttons, position, scrubber,
                   STEP_BUTTON(AS(MOMENT_ENLARGE), .icon = ICON_ENLARGE, .tooltip = "A larger screen (F)")));
}

static element *save_dialog(void) {
    element *title = LABEL(.text = "Save the range", .style = &STYLE_HEADING, .look.ink = COLOR_GOLD_LIGHT);
    element *privacy =
        PARAGRAPH(AS(SAVE_PRIVACY), .style = &STYLE_SMALL,
                  .text = "Accounts, names and chat are saved as they are. To post it in public, "
                          "cut it from a file that `arwic report` made.");
    element *answers = ROW(.gap = SPACE_S, .pack = PLACE_END, .padding.top = SPACE_S,
                           CHILDREN(BUTTON(AS(SAVE_CANCEL), .text = "Cancel", .width = 112),
                                    BUTTON(AS(SAVE_CONFIRM), .style = &STYLE_PRIMARY, .width = 112)));
    element *layer = modern_dialog_layer(
        SAVE_DIALOG, 520,
        COLUMN(.gap = SPACE_M,
               CHILDREN(title, PARAGRAPH(AS(SAVE_SUMMARY)), modern_field("File", ENTRY(AS(SAVE_PATH))),
                        privacy, PARAGRAPH(AS(SAVE_ERROR), .style = &STYLE_ERROR_NOTE, .icon = ICON_WARNING),
                        answers)));
    element_edit(layer)->hidden = true;
    return layer;
}

element *inspector_layout(void) {
    element *moment = COLUMN(
        AS(MOMENT_COLUMN), .grow = 1, .gap = SPACE_S,
        CHILDREN(ROW(.grow = 1, .gap = SPACE_S, CHILDREN(screen_view(), fields_panel())), changes_panel()));
    element *body =
        ROW(.grow = 1, .gap = SPACE_S, .padding = PAD(SPACE_S, SPACE_S), CHILDREN(entries_panel(), moment));
    element *notice =
        PARAGRAPH(AS(TIMELINE_NOTICE), .style = &STYLE_TOAST, .max_width = 640, .align_x = PLACE_CENTER);
    return STACK(.style = &STYLE_GROUND,
                 CHILDREN(
                     COLUMN(CHILDREN(top_bar(), body, bottom_bar())),
                     COLUMN(.pack = PLACE_END, .padding.bottom = BOTTOM_HEIGHT + SPACE_L, CHILDREN(notice)),
                     save_dialog()));
}
