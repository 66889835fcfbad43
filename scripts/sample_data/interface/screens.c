// The layouts that a client mounts: character select, creation, the dialogs and the contracts panel.
#include "scripts/sample_data/interface/controls.h"

// clang-format off
// These buttons' pictures are large, so only their captions change with their state.
static const state_style plaque_states[] = {{NORMAL, INK_GOLD}, {HOVER, INK_BRIGHT}, {PRESSED, INK_DIM},
                                            {DISABLED, INK_GHOST}, {0}};
#define PLAQUE_STYLE(font) (&(const text_style){font, CENTRE, CENTRE, .traits = ONE_LINE | OUTLINED, \
    .states = plaque_states})
#define PLAQUE PLAQUE_STYLE(BUTTON_FONT), PLAQUE_IMAGE
static const text_style character_row = {BODY_FONT, LEFT, CENTRE, INK_WHITE, 0, ONE_LINE, row_states, {8, 4}};
static const text_style world_name = {BUTTON_FONT, CENTRE, CENTRE, INK_GOLD, .traits = ONE_LINE, .margins = {20, 13}};

static const element_spec select_screen[] = {
    {0, 0x1000039A, GROUP,      0,   0, 800, 600, 0x0000, .image = SELECT_IMAGE},
    {1,   0x1000039B, TEXT,    21,  44, 193, 110, 0x0000, &world_name, WORLD_IMAGE},
    {1,   0x1000039C, GROUP,   37, 205, 170, 334},
    {2,     0x1000039D, LIST,   5,   7, 160, 320, 0x1122, .rows = {0x100003A5}},
    {1,   0x1000039E, BUTTON,  36, 522, 170,  99, 0x1122, PLAQUE, "Restore"},
    {1,   0x1000039F, BUTTON,  36, 522, 170,  99, 0x1122, PLAQUE, "Delete"},
    {1,   0x100003A0, BUTTON, 216, 185, 254, 113, 0x1122, PLAQUE_STYLE(FIELD_FONT), CREATE_IMAGE,
     "Create a character"},
    {1,   0x100003A2, BUTTON, 239, 289, 211, 211, 0x1122, PLAQUE_STYLE(ENTER_FONT), ENTER_IMAGE, "Enter"},
    {1,   0x100003A3, BUTTON, 465, 522, 170,  99, 0x1122, PLAQUE, "Credits"},
    {1,   0x100003A4, BUTTON, 615, 522, 170,  99, 0x1122, PLAQUE, "Exit"},
    {0, 0x100003A5, BUTTON,     0,   0, 160,  16, 0x0000, &character_row},
    {0}};

#define TAB(text) 0x1122, BUTTON_STYLE(TAB_FONT, CENTRE), .caption = text
#define COMMAND(text) 0x1122, BUTTON_STYLE(BUTTON_FONT, CENTRE), .caption = text, .traits = STORED_GHOSTED
#define PAGE(id) {2, id, INHERITS(id)}

static const element_spec creation_screen[] = {
    {0, 0x100003CC, GROUP,        0,   0, 800, 600, 0x3333},
    {1,   0x100003CD, GROUP,      0,   0, 800, 600, 0x1111, .image = CREATION_IMAGE},
    {1,   0x100003CE, GROUP,     60,   6, 730,  45},
    {2,     0x100003EF, BUTTON,  18,   8,  88,  35, TAB("Heritage")},
    {2,     0x100003F0, BUTTON, 136,   8, 109,  35, TAB("Profession")},
    {2,     0x100003F1, BUTTON, 272,   8,  57,  35, TAB("Skills")},
    {2,     0x100003F2, BUTTON, 359,   8, 118,  35, TAB("Appearance")},
    {2,     0x100003F3, BUTTON, 504,   8,  66,  35, TAB("Town")},
    {2,     0x100003F4, BUTTON, 596,   8,  98,  35, TAB("Summary")},
    {1,   0x100003CF, GROUP,      0, 540, 800,  60},
    {2,     0x100003C6, BUTTON,  25,  13,  47,  44, 0x1122, &picture_button, BACK_IMAGE, .tooltip = "Back"},
    {2,     0x100003C7, BUTTON,  68,  13,  47,  44, 0x1122, &picture_button, FORWARD_IMAGE, .tooltip = "Next"},
    {2,     0x100003C8, BUTTON, 670,   9,  97,  44, 0x1122, BUTTON_STYLE(FINISH_FONT, LEFT), .caption = "Finish"},
    {2,     0x100003C9, BUTTON, 247,  21,  46,  24, COMMAND("Help")},
    {2,     0x100003CA, BUTTON, 379,  21,  39,  24, COMMAND("Exit")},
    {2,     0x100003CB, BUTTON, 486,  21,  75,  24, COMMAND("Random")},
    {1,   0x100003D0, GROUP,      0,   0, 800, 600},
    PAGE(0x100003D1), PAGE(0x100003D2), PAGE(0x100003D3), PAGE(0x100003D4), PAGE(0x100003D5), PAGE(0x100003D6),
    {0}};

static const text_style dialog_text = {PANEL_FONT, CENTRE, CENTRE, INK_WHITE};

static const element_spec dialogs[] = {
    {0, 0x31, 0x19,                      0,  0, 800, 600, 0x1111}, // please wait
    {1,   0x3D, INHERITS(DIALOG_BORDER),     0,  0, 400,  84},
    {2,     0x3E, TEXT,                 15, 15, 370,  54, 0x1111, &dialog_text},
    {0, 0x15, 0x13,                      0,  0, 800, 600, 0x1111}, // a question
    {1,   0x3D, INHERITS(DIALOG_BORDER),     0,  0, 400,  95},
    {2,     0x3E, TEXT,                 15, 15, 370,  18, 0x1111, &dialog_text},
    {2,     0x1000032F, GROUP,           0, 48, 400,  32, 0x3231},
    {3,       0x17, INHERITS(PUSH_BUTTON),  80,  0, .edges = 0x1221, .caption = "Yes"},
    {3,       0x19, INHERITS(PUSH_BUTTON), 240,  0, .edges = 0x2211, .caption = "No"},
    {0, 0x24, 0x17,                      0,  0, 800, 600, 0x1111}, // a message
    {1,   0x3D, INHERITS(DIALOG_BORDER),     0,  0, 400,  95},
    {2,     0x3E, TEXT,                 15, 15, 370,  18, 0x1111, &dialog_text},
    {2,     0x10000338, GROUP,           0, 48, 400,  32, 0x3231},
    {3,       0x26, INHERITS(PUSH_BUTTON), 160,  0, .edges = 0x1221, .caption = "OK"},
    {0}};

#define LABEL(text, key) 0x1221, LINE_STYLE(PANEL_FONT, LEFT, INK_WHITE), .caption = text, .caption_key = key
#define VALUE 0x1221, LINE_STYLE(PANEL_FONT, LEFT, INK_GOLD)
#define ACTION(across, text, key) BUTTON_STYLE(PANEL_FONT, across), .caption = text, .caption_key = key, \
    .traits = STORED_GHOSTED
static const text_style notes = {NOTES_FONT, LEFT, TOP, INK_WHITE}, contract_row = {.states = row_states};
static const text_style contract_name = {PANEL_FONT, LEFT, CENTRE, INK_WHITE, .traits = ONE_LINE, .margins = {0, 6}};

// The scrollbar's arrows are stored at the wrong ends, since a client puts them in place itself.
static const element_spec contracts_panel[] = {
    {0, 0x100005CD, 0x1000004B,     0,   0, 300, 500, 0x0000, .image = PANEL_IMAGE},
    {1,   0x100005CE, BUTTON,       8,   8,  80,  18, 0x0000, ACTION(LEFT, "Contract", 0x0A85B8DE)},
    {1,   0x100005D6, BUTTON,     160,   8,  80,  18, 0x0000, ACTION(LEFT, "Status", 0x0EF6934E)},
    {1,   0x100005CF, LIST,         8,  30, 270, 298, 0x1121, .image = PANEL_IMAGE, .scrollbar = 0x100005D0,
     .rows = {0x100005D7}},
    {1,   0x100005D0, BAR,        278,  30,  16, 298, 0x1121, .image = THIN_TRACK_IMAGE, .start_arrow = 0x10000072,
     .end_arrow = 0x10000071, .traits = PROPORTIONAL},
    {2,     1,          BUTTON,     0,   0,  16,  16},
    {3,       0x10000364, GROUP,    0,   0,  16,   3, 0x1112, .image = THUMB_TOP_IMAGE},
    {3,       0x10000365, GROUP,    0,   3,  16,  10, 0x1111, .image = THUMB_MIDDLE_IMAGE},
    {3,       0x10000366, GROUP,    0,  13,  16,   3, 0x1211, .image = THUMB_BOTTOM_IMAGE},
    {2,     0x10000071, BUTTON,     0,   0,  16,  16, 0x2112, &picture_button, THIN_DOWN_IMAGE},
    {2,     0x10000072, BUTTON,     0, 282,  16,  16, 0x2211, &picture_button, THIN_UP_IMAGE},
    {1,   0x100005D8, TEXT,         8, 332,  56,  18, LABEL("Status:", 0x0FB74A5C)},
    {1,   0x100005DF, TEXT,        64, 332, 232,  18, VALUE},
    {1,   0x100005D9, TEXT,         8, 352,  56,  18, LABEL("Contact:", 0x0F502F6C)},
    {1,   0x100005E0, TEXT,        64, 352, 232,  18, VALUE},
    {1,   0x100005DA, TEXT,         8, 372, 120,  18, LABEL("Contact Location:", 0x001F8DAC)},
    {1,   0x100005E1, TEXT,       124, 372, 168,  18, VALUE},
    {1,   0x100005DB, TEXT,         8, 392, 120,  18, LABEL("Quest Location:", 0x0B98227C)},
    {1,   0x100005E2, TEXT,       124, 392, 168,  18, VALUE},
    {1,   0x100005DE, TEXT,         8, 418, 270,  52, 0x1221, &notes},
    {1,   0x100005DD, TEXT,         8, 468,  56,  32, LABEL("Timed:", 0x0630F48C)},
    {1,   0x100005E3, TEXT,        64, 468, 150,  32, VALUE},
    {1,   0x100005DC, BUTTON,     232, 468,  60,  32, 0x1221, ACTION(CENTRE, "Abandon", 0x0338E2DE)},
    {0, 0x100005D7, GROUP,          0,   0, 270,  20, 0x0000, &contract_row, SHADE_IMAGE},
    {1,   0x100005D1, TEXT,         0,   0, 152,  20, 0x0000, &contract_name},
    {1,   0x100005D2, TEXT,       152,   0, 118,  20, 0x0000, LINE_STYLE(PANEL_FONT, LEFT, INK_WHITE)},
    {0}};

const layout_spec screen_layouts[SCREEN_LAYOUT_COUNT] = {
    {SELECT_LAYOUT, select_screen}, {CREATION_LAYOUT, creation_screen}, {DIALOG_LAYOUT, dialogs},
    {CONTRACTS_LAYOUT, contracts_panel},
};
// clang-format on
