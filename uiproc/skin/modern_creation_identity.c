// The Heritage and Summary pages in the modern skin.
#include "uiproc/skin/modern_creation.h"

element *modern_heritage_page(void) {
    element *row = CHOICE_ROW(.id = CHOICE_ITEM, .name = "HERITAGE_BUTTON", .height = SMALL_CONTROL_HEIGHT,
                              CHILDREN(LABEL(AS(CHOICE_NAME), .style = &STYLE_CELL, .grow = 1),
                                       LABEL(AS(CHOICE_NOTE), .style = &STYLE_CHOICE_NOTE)));
    element *choices = CHOICES(row, .grow = 1, .stretch_rows = HERITAGE_BUTTONS);
    element *header =
        ROW(CHILDREN(LABEL(.text = "Heritage", .style = &STYLE_HEADING, .grow = 1),
                     LABEL(.text = "Home town", .style = &STYLE_CHOICE_NOTE, .look.margin.right = SPACE_M)));
    element *about =
        PANEL(.width = TEXT_WIDTH, .gap = SPACE_M,
              CHILDREN(LABEL(AS(HERITAGE_TITLE), .style = &STYLE_TITLE),
                       modern_toggle_pair(HERITAGE_FEMALE, "Female", HERITAGE_MALE, "Male"),
                       PARAGRAPH(AS(HERITAGE_TEXT), .grow = 1, .look.margin.top = SPACE_XS),
                       ROW(.gap = SPACE_S,
                           CHILDREN(modern_counter(HERITAGE_ATTRIBUTE_CREDITS, "Attribute", "credits", 0),
                                    modern_counter(HERITAGE_SKILL_CREDITS, "Skill", "credits", 0)))));
    return ROW(AS(HERITAGE_PAGE), .gap = SPACE_L,
               CHILDREN(PANEL(.width = SIDE_WIDTH, .gap = SPACE_M, CHILDREN(header, choices)),
                        modern_figure(HERITAGE_VIEWPORT, "HERITAGE_VIEWPORT", NULL), about));
}

element *modern_summary_page(void) {
    enum { NAME_HEIGHT = 44 };
    element *naming =
        PANEL(.width = TEXT_WIDTH, .gap = SPACE_M,
              CHILDREN(LABEL(.text = "Name", .style = &STYLE_HEADING),
                       ENTRY(AS(SUMMARY_NAME), .height = NAME_HEIGHT, .look.type = TYPE_HEADING),
                       COLUMN(.gap = SPACE_S,
                              CHILDREN(PARAGRAPH(AS(SUMMARY_NAMED)), LABEL(AS(SUMMARY_ATTRIBUTES_SPENT)),
                                       LABEL(AS(SUMMARY_SKILLS_SPENT)), PARAGRAPH(AS(SUMMARY_PLAN)))),
                       RULE, PARAGRAPH(AS(SUMMARY_TEXT), .style = &STYLE_DIM, .grow = 1),
                       BUTTON(AS(SUMMARY_SAVE), .icon = ICON_SAVE, .text = "Save as a build",
                              .tooltip = "Keep this character as a file, to load or create again (Ctrl+S)")));
    return ROW(AS(SUMMARY_PAGE), .gap = SPACE_L,
               CHILDREN(PANEL(.width = SIDE_WIDTH, .gap = SPACE_M,
                              CHILDREN(LABEL(.text = "Character sheet", .style = &STYLE_HEADING),
                                       modern_sheet(SUMMARY_LIST, "SUMMARY_LIST", SUMMARY_SCROLLBAR))),
                        modern_figure(SUMMARY_VIEWPORT, "SUMMARY_VIEWPORT", NULL), naming));
}
