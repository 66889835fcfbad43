// The creation screen in the modern skin: what surrounds its pages, and the dialog of saved builds.
#include "uiproc/skin/modern_creation.h"

#include "common/rules/creation_text.h"

static const style STYLE_PROGRESS = {.base = {.box = {.fill = COLOR_LINE}, .accent = COLOR_GOLD}};

static element *tabs(void) {
    element *row = ROW(AS(CREATION_PROGRESS), .gap = SPACE_XS);
    for (creation_page page = PAGE_HERITAGE; page <= PAGE_SUMMARY; page++)
        element_add(row, BUTTON(.id = CREATION_FIRST_TAB + page, .name = "CREATION_TAB",
                                .text = creation_page_title(page), .style = &STYLE_TAB));
    return row;
}

static element *top_bar(void) {
    return ROW(.gap = SPACE_L,
               CHILDREN(
                   LABEL(.text = "New character", .style = &STYLE_HEADING, .grow = 1), tabs(),
                   ROW(.grow = 1, .gap = SPACE_XS, .pack = PLACE_END,
                       CHILDREN(
                           BUTTON(AS(CREATION_UNDO), .icon = ICON_UNDO, .style = &STYLE_QUIET,
                                  .tooltip = "Undo (Ctrl+Z)"),
                           BUTTON(AS(CREATION_REDO), .icon = ICON_REDO, .style = &STYLE_QUIET,
                                  .tooltip = "Redo (Ctrl+Y)"),
                           BUTTON(AS(CREATION_PLAN), .icon = ICON_FLAG, .text = "Plan", .style = &STYLE_QUIET,
                                  .tooltip = "See and plan this character at later levels (Ctrl+P)"),
                           BUTTON(AS(CREATION_BUILDS), .icon = ICON_FOLDER, .text = "Builds",
                                  .style = &STYLE_QUIET, .tooltip = "Save or load a character (Ctrl+B)")))));
}

static element *bottom_bar(void) {
    enum { STEP_WIDTH = 112 };
    return ROW(
        AS(CREATION_BUTTONS), .gap = SPACE_S, .height = CONTROL_HEIGHT,
        CHILDREN(BUTTON(AS(CREATION_EXIT), .icon = ICON_EXIT, .text = "Exit", .style = &STYLE_QUIET,
                        .tooltip = "Back to character select (Esc)"),
                 BUTTON(AS(CREATION_HELP), .icon = ICON_HELP, .text = "Help", .style = &STYLE_QUIET,
                        .tooltip = "About this page (F1)"),
                 BUTTON(AS(CREATION_RANDOM), .icon = ICON_DICE, .text = "Random", .style = &STYLE_QUIET,
                        .tooltip = "Roll this page's choices (Ctrl+R)"),
                 LABEL(AS(CREATION_STATUS), .grow = 1,
                       .look = {.ink = COLOR_GOLD_LIGHT, .horizontal = PLACE_END, .margin = PAD(SPACE_S, 0)}),
                 BUTTON(AS(CREATION_BACK), .text = "Back", .width = STEP_WIDTH, .tooltip = "Alt+Left"),
                 BUTTON(AS(CREATION_NEXT), .text = "Next", .style = &STYLE_PRIMARY, .width = STEP_WIDTH,
                        .tooltip = "Alt+Right"),
                 BUTTON(AS(CREATION_FINISH), .icon = ICON_CHECK, .text = "Finish", .style = &STYLE_PRIMARY,
                        .width = STEP_WIDTH, .tooltip = "Create the character and enter the world")));
}

static element *builds_dialog(void) {
    enum { WIDTH = 520, LIST_HEIGHT = 264 };
    element *row = modern_noted_choice("BUILD");
    element *none = modern_empty_state(BUILDS_NONE, "BUILDS_NONE", ICON_FOLDER);
    element *layer = modern_dialog_layer(
        BUILDS_DIALOG, WIDTH,
        COLUMN(.gap = SPACE_M,
               CHILDREN(
                   LABEL(.text = "Builds", .style = &STYLE_HEADING, .look.ink = COLOR_GOLD_LIGHT),
                   STACK(.height = LIST_HEIGHT, .style = &STYLE_WELL, .padding = PAD(SPACE_XS, SPACE_XS),
                         CHILDREN(SCROLL_LIST(AS(BUILDS_LIST), .scrollbar = BUILDS_SCROLLBAR, TEMPLATES(row)),
                                  none)),
                   LABEL(AS(BUILDS_FOLDER), .style = &STYLE_SMALL),
                   ROW(.gap = SPACE_S,
                       CHILDREN(BUTTON(AS(BUILDS_SAVE), .icon = ICON_SAVE, .text = "Save this character"),
                                SPACER, BUTTON(AS(BUILDS_CLOSE), .text = "Close"),
                                BUTTON(AS(BUILDS_LOAD), .text = "Load", .style = &STYLE_PRIMARY))))));
    element_edit(layer)->hidden = true;
    return layer;
}

element *modern_creation(void) {
    enum { MAX_WIDTH = 1560 };
    element *pages = STACK(AS(CREATION_PAGES), .grow = 1,
                           CHILDREN(modern_heritage_page(), modern_profession_page(), modern_skills_page(),
                                    modern_appearance_page(), modern_town_page(), modern_summary_page()));
    element *body =
        COLUMN(.grow = 1, CHILDREN(METER(AS(CREATION_METER), .style = &STYLE_PROGRESS, .height = 2),
                                   COLUMN(.grow = 1, .gap = SPACE_M, .max_width = MAX_WIDTH,
                                          .padding = {SPACE_L, SPACE_L, SPACE_L, SPACE_M},
                                          CHILDREN(pages, bottom_bar()))));
    return STACK(AS(CREATION_ROOT), CHILDREN(modern_screen(0, top_bar(), body), builds_dialog()));
}
