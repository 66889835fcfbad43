// Layout 0x2100004C: the shared controls, and the rows of the creation screen's lists.
#include "scripts/sample_data/interface/controls.h"

// clang-format off
const state_style button_states[] = {
    {NORMAL, INK_DIM}, {HOVER, INK_BRIGHT, HOVERED}, {PRESSED, INK_GOLD, CHOSEN}, {LIT, INK_GOLD, CHOSEN},
    {LIT_HOVER, INK_BRIGHT, CHOSEN}, {LIT_PRESSED, INK_GOLD, CHOSEN}, {DISABLED, INK_GHOST, GHOSTED}, {0}};
const state_style choice_states[] = {{UNSELECTED, INK_DIM}, {SELECTED, INK_GOLD, CHOSEN},
                                     {HOVER, INK_BRIGHT, HOVERED}, {LIT, INK_GOLD, CHOSEN}, {0}};
const state_style row_states[] = {{NORMAL}, {LIT, .image = SELECTED_ROW_IMAGE}, {0}};
static const state_style lock_states[] = {{UNLOCKED}, {LOCKED, .variant = CHOSEN}, {HOVER, .variant = HOVERED}, {0}};
static const state_style step_states[] = {{ACTIVE}, {INACTIVE, .variant = GHOSTED}, {HOVER, .variant = HOVERED}, {0}};

const text_style picture_button = {.states = button_states}, choice_picture = {.states = choice_states};
static const text_style lock = {.states = lock_states}, step = {.states = step_states}, row = {.states = row_states};
static const text_style small_choice = {TAB_FONT, LEFT, CENTRE, INK_DIM, 0, ONE_LINE | OUTLINED | STATE_TO_CHILDREN, choice_states, {36}};
static const text_style big_choice = {CHOICE_FONT, LEFT, CENTRE, INK_DIM, 0, ONE_LINE | OUTLINED | STATE_TO_CHILDREN, choice_states, {50}};
static const text_style push_button = {PANEL_FONT, CENTRE, CENTRE, INK_DIM, 0, ONE_LINE | STATE_TO_CHILDREN | OVER_CHILDREN, button_states};
static const text_style skill_heading = {SMALL_FONT, LEFT, CENTRE, INK_GOLD, .traits = ONE_LINE, .margins = {10}};
static const text_style sheet_name = {BODY_FONT, LEFT, CENTRE, INK_WHITE, .traits = ONE_LINE, .margins = {6}};
static const text_style sheet_value = {BODY_FONT, RIGHT, CENTRE, INK_GOLD, .traits = ONE_LINE, .margins = {0, 16}};

// For a box of 100 x 100; the anchors fit it to any other.
#define BORDER \
    {1, 0x1000F100, GROUP,  2,  0, 96,  7, 0x1112, .image = EDGE_IMAGE}, \
    {1, 0x1000F101, GROUP,  2, 96, 96,  4, 0x1211, .image = EDGE_IMAGE}, \
    {1, 0x1000F102, GROUP,  0,  2,  5, 96, 0x1121, .image = SIDE_IMAGE}, \
    {1, 0x1000F103, GROUP, 95,  2,  5, 96, 0x2111, .image = SIDE_IMAGE}, \
    {1, 0x1000F104, GROUP,  0,  0, 34, 32, 0x1122, .image = CORNER_IMAGE}, \
    {1, 0x1000F105, GROUP, 66,  0, 34, 32, 0x2112, .image = CORNER_IMAGE + 1}, \
    {1, 0x1000F106, GROUP,  0, 68, 34, 32, 0x1221, .image = CORNER_IMAGE + 2}, \
    {1, 0x1000F107, GROUP, 66, 68, 34, 32, 0x2211, .image = CORNER_IMAGE + 3}

const layout_spec controls_layout = {0x2100004C, (const element_spec[]){
    {0, FRAME,         TEXT,     0,   0, 100, 100, 0x0000, .image = PANEL_IMAGE}, BORDER,
    {0, DIALOG_BORDER, GROUP,    0,   0, 100, 100, 0x0000, .image = DIALOG_IMAGE}, BORDER,

    {0, WIDE_BAR,      BAR,      0,   0,  37, 100, 0x0000, .image = TRACK_IMAGE, .start_arrow = 0x10000072,
     .end_arrow = 0x10000071},
    {1,   1,           BUTTON,   0,   0,  37,  39, 0x0000, &picture_button, THUMB_IMAGE},
    {1,   0x10000072,  BUTTON,   0,   0,  37,  17, 0x1122, &picture_button, UP_IMAGE},
    {1,   0x10000071,  BUTTON,   0,  83,  37,  17, 0x2211, &picture_button, DOWN_IMAGE},
    {0, TEXT_BAR,      INHERITS(WIDE_BAR), .traits = HIDES_IDLE},

    {0, SMALL_CHOICE,  BUTTON,   0,   0, 305,  32, 0x0000, &small_choice},
    {1,   0x100003C0,  GROUP,    0,   0,  32,  32, 0x1122, &choice_picture, RADIO_IMAGE},
    {0, BIG_CHOICE,    BUTTON,   0,   0, 220,  54, 0x0000, &big_choice},
    {1,   0x100002E9,  GROUP,    0,   0,  54,  54, 0x1122, &choice_picture, BIG_RADIO_IMAGE},

    {0, COUNTER,       BUTTON,   0,   0, 150,  28, 0x0000, LINE_STYLE(LABEL_FONT, LEFT, INK_DIM)},
    {1,   0x100002F3,  TEXT,   116,   0,  34,  28, 0x2111, LINE_STYLE(LABEL_FONT, RIGHT, INK_GOLD)},

    {0, ATTRIBUTE_ROW, GROUP,    0,   0, 480,  39},
    {1,   0x100002EC,  BUTTON,   4,   4,  15,  24, 0x1122, &lock, LOCK_IMAGE,
     .tooltip = "A locked attribute gives up no points"},
    {1,   0x100002EE,  BAR,    148,   0, 284,  39, 0x1111, .traits = HORIZONTAL},
    {2,     4,         GROUP,    0,   0, 284,  39, 0x1112, .image = SLIDER_IMAGE},
    {2,     1,         BUTTON,   0,   0,  37,  39, 0x0000, &picture_button, THUMB_IMAGE},
    {1,   0x100002ED,  BUTTON,  33,   8, 115,  24, 0x0000, LINE_STYLE(LABEL_FONT, LEFT, INK_WHITE)},
    {1,   0x100002EF,  TEXT,   440,   0,  40,  39, 0x1111, LINE_STYLE(LABEL_FONT, RIGHT, INK_GOLD),
     .traits = EDITABLE},

    {0, SPINNER,       BUTTON,   0,   0, 200,  44, 0x0000, BUTTON_STYLE(FIELD_FONT, LEFT)},
    {1,   0x1000030A,  BUTTON,  80,   0,  47,  44, 0x1122, &picture_button, BACK_IMAGE},
    {1,   0x1000030B,  BUTTON, 127,   0,  47,  44, 0x1122, &picture_button, FORWARD_IMAGE},
    {0, SWATCH,        BUTTON,   0,   0,  37,  44, 0x0000, .image = SWATCH_IMAGE},

    {0, PUSH_BUTTON,   BUTTON,   0,   0,  80,  32, 0x0000, &push_button},
    {1,   0x100002CE,  GROUP,    0,   0,  32,  32, 0x1121, &picture_button, BUTTON_LEFT_IMAGE},
    {1,   0x100002CF,  GROUP,   32,   0,  16,  32, 0x1111, &picture_button, BUTTON_MIDDLE_IMAGE},
    {1,   0x100002D0,  GROUP,   48,   0,  32,  32, 0x2111, &picture_button, BUTTON_RIGHT_IMAGE},

    {0, HEADING_OF_SKILLS, GROUP, 0,  0, 421,  26, 0x1111},
    {1,   0x100002F5,  GROUP,    0,   0, 421,  26, 0x0000, .image = HEADING_IMAGE},
    {1,   0x100002F6,  BUTTON,   0,   0, 175,  26, 0x0000, &skill_heading},
    {1,   0x100002F7,  BUTTON, 225,   0, 107,  26, 0x0000, LINE_STYLE(SMALL_FONT, LEFT, INK_DIM),
     .caption = "Skill level"},
    {0, ROW_OF_SKILL,  GROUP,    0,   0, 421,  26, 0x1121, &row},
    {1,   0x10000300,  GROUP,    0,   0,  26,  26, 0x1111, .image = BULLET_IMAGE},
    {1,   0x10000301,  TEXT,    37,   0, 200,  26, 0x0000, LINE_STYLE(SMALL_FONT, LEFT, INK_WHITE)},
    {1,   0x10000302,  TEXT,   255,   0,  34,  26, 0x0000, LINE_STYLE(SMALL_FONT, LEFT, INK_GOLD)},
    {1,   0x10000303,  TEXT,   325,   0,  34,  26, 0x0000, LINE_STYLE(SMALL_FONT, LEFT, INK_WHITE)},
    {1,   0x10000304,  BUTTON, 346,   0,  30,  26, 0x1122, &step, RAISE_IMAGE},
    {1,   0x10000305,  BUTTON, 373,   0,  30,  26, 0x1122, &step, LOWER_IMAGE},
    {1,   0x10000306,  TEXT,   403,   0,  34,  26, 0x0000, LINE_STYLE(SMALL_FONT, LEFT, INK_WHITE)},

    {0, SHEET_LINE,    GROUP,    0,   0, 250,  20, 0x1111},
    {1,   0x100002F9,  TEXT,     0,   0, 175,  20, 0x0000, &sheet_name},
    {0, SHEET_HEADING, GROUP,    0,   0, 250,  20, 0x1111, .image = HEADING_IMAGE},
    {1,   0x100000FE,  TEXT,     0,   0, 250,  20, 0x0000, LINE_STYLE(BODY_FONT, CENTRE, INK_GOLD)},
    {0, SHEET_PAIR,    GROUP,    0,   0, 250,  20, 0x1121},
    {1,   0x100002FC,  TEXT,     0,   0, 150,  20, 0x0000, &sheet_name},
    {1,   0x100002FD,  TEXT,   150,   0, 100,  20, 0x0000, &sheet_value},
    {0}}};
// clang-format on
