// The Profession and Skills pages in the modern skin.
#include "common/rules/creation.h"
#include "uiproc/skin/modern_creation.h"

// A caption, and beside it a large number with this id.
static element *credits(uint32_t id, const char *name, uint32_t value_id) {
    enum { NUMBER_WIDTH = 64 };
    return ROW(.id = id, .name = name, .gap = SPACE_S,
               CHILDREN(LABEL(.text = "Credits left", .style = &STYLE_DIM),
                        LABEL(.id = value_id, .style = &STYLE_NUMBER, .width = NUMBER_WIDTH,
                              .look = {.horizontal = PLACE_CENTER,
                                       .box = {.fill = COLOR_WELL, .radius = RADIUS_CONTROL}},
                              .height = CONTROL_HEIGHT)));
}

static element *templates_panel(void) {
    element *choices = CHOICES(modern_noted_choice("PROFESSION_BUTTON"), .max_rows = PROFESSION_BUTTONS);
    return PANEL(.width = SIDE_WIDTH, .gap = SPACE_M,
                 CHILDREN(LABEL(.text = "Profession", .style = &STYLE_HEADING), choices, RULE,
                          PARAGRAPH(AS(PROFESSION_TEXT), .style = &STYLE_DIM, .grow = 1)));
}

static element *attribute_row(attribute_slot attribute) {
    enum { NAME_WIDTH = 132, VALUE_WIDTH = 52 };
    static const char *const notes[ATTRIBUTE_COUNT] = {"Damage and burden", "Health and stamina",
                                                       "Aim and dexterity", "Speed and dodging",
                                                       "Magic and crafts",  "Mana and willpower"};
    return ROW(.id = ATTRIBUTE_FIRST_ROW + attribute, .name = "ATTRIBUTE_ROW", .grow = 1, .gap = SPACE_M,
               CHILDREN(BUTTON(AS(ATTRIBUTE_LOCK), .icon = ICON_UNLOCKED, .style = &STYLE_QUIET,
                               .tooltip = "A locked attribute gives no points to the others"),
                        COLUMN(.width = NAME_WIDTH, .pack = PLACE_CENTER,
                               CHILDREN(LABEL(AS(ATTRIBUTE_NAME), .style = &STYLE_STRONG),
                                        LABEL(AS(CHOICE_NOTE), .text = notes[attribute],
                                              .style = &STYLE_CHOICE_NOTE))),
                        SLIDER(AS(ATTRIBUTE_SLIDER), .grow = 1),
                        ENTRY(AS(ATTRIBUTE_VALUE), .width = VALUE_WIDTH, .look.horizontal = PLACE_CENTER)));
}

element *modern_profession_page(void) {
    enum { SKILLS_WIDTH = 256 };
    element *rows = COLUMN(.grow = 1);
    for (attribute_slot i = STRENGTH; i <= SELF; i++) element_add(rows, attribute_row(i));
    element *attributes =
        PANEL(.grow = 1, .gap = SPACE_M,
              CHILDREN(
                  ROW(CHILDREN(LABEL(.text = "Attributes", .style = &STYLE_HEADING, .grow = 1,
                                     .look.vertical = PLACE_START),
                               credits(PROFESSION_CREDITS, "PROFESSION_CREDITS", PROFESSION_CREDITS_VALUE))),
                  rows,
                  ROW(.gap = SPACE_S,
                      CHILDREN(modern_counter(PROFESSION_HEALTH, "Health", "½ Endurance", COLOR_BAD),
                               modern_counter(PROFESSION_STAMINA, "Stamina", "Endurance", COLOR_GOLD_LIGHT),
                               modern_counter(PROFESSION_MANA, "Mana", "Self", COLOR_INFO)))));
    return ROW(AS(PROFESSION_PAGE), .gap = SPACE_L,
               CHILDREN(templates_panel(), attributes,
                        PANEL(.width = SKILLS_WIDTH,
                              CHILDREN(LABEL(.text = "Starting skills", .style = &STYLE_HEADING),
                                       modern_sheet(PROFESSION_SKILLS, "PROFESSION_SKILLS",
                                                    PROFESSION_SKILLS_SCROLLBAR)))));
}

enum { VALUE_COLUMN = 56, COST_COLUMN = 36, STEP_SIDE = 26 };

static element *skill_heading_row(void) {
    enum { COSTS_WIDTH = 2 * (COST_COLUMN + STEP_SIDE) + 3 * SPACE_S };
    return ROW(AS(SKILL_HEADING_ROW), .height = ROW_HEIGHT + SPACE_XS, .gap = SPACE_S,
               .padding = {SPACE_M, SPACE_S, SPACE_M, 0},
               CHILDREN(LABEL(AS(SKILL_HEADING), .style = &STYLE_LABEL, .look.ink = COLOR_GOLD, .grow = 1),
                        LABEL(.text = "Value", .style = &STYLE_CHOICE_NOTE, .width = VALUE_COLUMN,
                              .look.horizontal = PLACE_END),
                        LABEL(.text = "Credits", .style = &STYLE_CHOICE_NOTE, .width = COSTS_WIDTH,
                              .look.horizontal = PLACE_CENTER)));
}

static element *skill_step(uint32_t id, const char *name, icon which, const char *tooltip) {
    return BUTTON(.id = id, .name = name, .icon = which, .tooltip = tooltip, .width = STEP_SIDE,
                  .height = STEP_SIDE);
}

static element *skill_list_row(void) {
    return CHOICE_ROW(
        AS(SKILL_ROW), .height = ROW_HEIGHT, .gap = SPACE_S,
        CHILDREN(
            LABEL(AS(SKILL_NAME), .style = &STYLE_CELL, .grow = 1),
            LABEL(AS(CHOICE_NOTE), .style = &STYLE_CHOICE_NOTE, .grow = 1),
            LABEL(AS(SKILL_VALUE), .style = &STYLE_CELL, .width = VALUE_COLUMN, .look.horizontal = PLACE_END),
            LABEL(AS(SKILL_REFUND), .style = &STYLE_CHOICE_NOTE, .width = COST_COLUMN,
                  .look.horizontal = PLACE_END),
            skill_step(SKILL_LOWER, "SKILL_LOWER", ICON_MINUS, "Take the credits back (Left)"),
            skill_step(SKILL_RAISE, "SKILL_RAISE", ICON_PLUS, "Train or specialize (Right)"),
            LABEL(AS(SKILL_RAISE_COST), .style = &STYLE_CHOICE_NOTE, .width = COST_COLUMN)));
}

static element *attribute_meters(void) {
    enum { NAME_WIDTH = 104, NUMBER_WIDTH = 28 };
    element *panel = PANEL(AS(SKILLS_ATTRIBUTES), .gap = SPACE_M,
                           CHILDREN(LABEL(.text = "Attributes", .style = &STYLE_HEADING)));
    for (attribute_slot i = STRENGTH; i <= SELF; i++)
        element_add(panel, ROW(.id = SKILLS_FIRST_ATTRIBUTE + i, .gap = SPACE_S,
                               CHILDREN(LABEL(.text = creation_attribute_name(i), .style = &STYLE_CELL,
                                              .width = NAME_WIDTH),
                                        METER(AS(CHOICE_METER), .grow = 1),
                                        LABEL(AS(CHOICE_VALUE), .style = &STYLE_CELL, .width = NUMBER_WIDTH,
                                              .look.horizontal = PLACE_END))));
    return panel;
}

static element *level_button(uint32_t id, const char *caption) {
    enum { HEIGHT = 88 };
    return BUTTON(.id = id, .name = caption, .flow = FLOW_COLUMN, .grow = 1, .height = HEIGHT,
                  .pack = PLACE_CENTER,
                  CHILDREN(
                      LABEL(.text = caption, .style = &STYLE_CELL,
                            .look = {.type = TYPE_LABEL, .horizontal = PLACE_CENTER}),
                      LABEL(AS(CHOICE_VALUE), .style = &STYLE_NUMBER, .look.horizontal = PLACE_CENTER),
                      LABEL(AS(CHOICE_NOTE), .style = &STYLE_CHOICE_NOTE, .look.horizontal = PLACE_CENTER)));
}

element *modern_skills_page(void) {
    enum { SEARCH_WIDTH = 300 };
    element *none = modern_empty_state(SKILLS_NONE_FOUND, "SKILLS_NONE_FOUND", ICON_SEARCH);
    element *list =
        PANEL(.grow = 1, .gap = SPACE_S,
              CHILDREN(
                  ROW(CHILDREN(ENTRY(AS(SKILLS_SEARCH), .icon = ICON_SEARCH,
                                     .placeholder = "Search by name or attribute", .width = SEARCH_WIDTH,
                                     .tooltip = "Ctrl+F"),
                               SPACER, credits(SKILLS_CREDITS, "SKILLS_CREDITS", COUNTER_VALUE))),
                  STACK(.grow = 1, CHILDREN(SCROLL_LIST(AS(SKILLS_LIST), .scrollbar = SKILLS_SCROLLBAR,
                                                        .padding.right = -SCROLLBAR_WIDTH,
                                                        TEMPLATES(skill_heading_row(), skill_list_row())),
                                            none))));
    element *about = PANEL(.grow = 1, .gap = SPACE_M,
                           CHILDREN(LABEL(AS(SKILLS_TITLE), .style = &STYLE_HEADING),
                                    PARAGRAPH(AS(SKILLS_TEXT), .style = &STYLE_DIM, .grow = 1),
                                    ROW(AS(SKILLS_LEVELS), .gap = SPACE_S,
                                        CHILDREN(level_button(SKILLS_UNTRAINED, "Untrained"),
                                                 level_button(SKILLS_TRAINED, "Trained"),
                                                 level_button(SKILLS_SPECIALIZED, "Specialized")))));
    return ROW(
        AS(SKILLS_PAGE), .gap = SPACE_L,
        CHILDREN(list, COLUMN(.width = TEXT_WIDTH, .gap = SPACE_L, CHILDREN(about, attribute_meters()))));
}
