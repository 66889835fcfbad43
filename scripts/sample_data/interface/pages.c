// The six pages of character creation. Each is a layout of its own, which the creation screen inherits from.
#include "scripts/sample_data/interface/controls.h"

// clang-format off
#define HOMELAND(state, heritage) {state, .image = VARIANT_OF(HOMELAND_IMAGE, (heritage) - 1)}
static const text_style homelands = {.states = (const state_style[]){
    HOMELAND(0x10000021, 1), HOMELAND(0x10000022, 2), HOMELAND(0x10000023, 3), HOMELAND(0x10000024, 4),
    HOMELAND(0x10000058, 5),
    HOMELAND(0x1000005A, 6), HOMELAND(0x1000005F, 7), HOMELAND(0x10000060, 8), HOMELAND(0x1000005C, 9),
    HOMELAND(0x10000059, 10),
    HOMELAND(0x1000005B, 11), HOMELAND(0x1000005D, 12), HOMELAND(0x1000005E, 13), {0}}};

static const element_spec heritage_page[] = {
    {0, 0x100003D1, 0x10000039,            0,   0, 800, 600},
    {1,   0x100003BE, GROUP,             258,  70, 265, 450, 0x0000, &homelands, HOMELAND_IMAGE},
    {1,   0x100003BF, INHERITS(SMALL_CHOICE), 21,  70, .caption = "Aluvian"},
    {1,   0x100003C1, INHERITS(SMALL_CHOICE), 21, 105, .caption = "Gharu'ndim"},
    {1,   0x100003C2, INHERITS(SMALL_CHOICE), 21, 140, .caption = "Sho"},
    {1,   0x100003C3, INHERITS(SMALL_CHOICE), 21, 175, .caption = "Viamontian"},
    {1,   0x10000590, INHERITS(SMALL_CHOICE), 21, 210, .caption = "Umbraen"},
    {1,   0x10000591, INHERITS(SMALL_CHOICE), 21, 245, .caption = "Penumbraen"},
    {1,   0x100005A9, INHERITS(SMALL_CHOICE), 21, 280, .caption = "Gear Knight"},
    {1,   0x100005BF, INHERITS(SMALL_CHOICE), 21, 315, .caption = "Undead"},
    {1,   0x100005C4, INHERITS(SMALL_CHOICE), 21, 350, .caption = "Empyrean"},
    {1,   0x100005E8, INHERITS(SMALL_CHOICE), 21, 385, .caption = "Tumerok"},
    {1,   0x100005F1, INHERITS(SMALL_CHOICE), 21, 420, .caption = "Lugian"},
    {1,   0x100005C7, INHERITS(SMALL_CHOICE), 21, 455, .caption = "Olthoi Soldier"},
    {1,   0x100005C8, INHERITS(SMALL_CHOICE), 21, 490, .caption = "Olthoi Spitter"},
    {1,   0x100003C4, INHERITS(FRAME),       530,  70, 265, 450, 0x0000, PARAGRAPH_STYLE(SMALL_FONT, 30),
     .scrollbar = 0x100002E7},
    {2,     0x100002E7, INHERITS(TEXT_BAR),  232,  15,  37, 420, 0x2111},
    {0}};

// Where retail shows a picture of the profession, we show its name.
static const state_style profession_names[] = {
    {0x1000002B, .caption = "Custom"}, {0x1000002C, .caption = "Bow Hunter"}, {0x1000002D,
        .caption = "Life Caster"}, {0x1000002E, .caption = "War Mage"},
    {0x1000002F, .caption = "Wayfarer"}, {0x10000030, .caption = "Soldier"}, {0x10000031,
        .caption = "Swashbuckler"}, {0}};
static const text_style profession_picture = {.traits = STATE_TO_CHILDREN, .states = (const state_style[]){
    {0x1000002B}, {0x1000002C}, {0x1000002D}, {0x1000002E}, {0x1000002F}, {0x10000030}, {0x10000031}, {0}}};
static const text_style profession_title = {TITLE_FONT, LEFT, CENTRE, INK_GOLD, 0, ONE_LINE | OUTLINED, profession_names};

static const element_spec profession_page[] = {
    {0, 0x100003D2, 0x1000003A,             0,   0, 800, 600},
    {1,   0x100003D8, GROUP,              321,  59, 427, 527, 0x0000, &profession_picture},
    {2,     0x1000F200, TEXT,               0,  62, 290,  50, 0x0000, &profession_title},
    {1,   0x100003D9, INHERITS(BIG_CHOICE),    17, 100, 155,  54, .caption = "Custom"},
    {1,   0x100003DA, INHERITS(BIG_CHOICE),    17, 135, .caption = "Bow Hunter"},
    {1,   0x100003DB, INHERITS(BIG_CHOICE),    17, 170, .caption = "Life Caster"},
    {1,   0x100003DC, INHERITS(BIG_CHOICE),    17, 205, .caption = "War Mage"},
    {1,   0x100003DD, INHERITS(BIG_CHOICE),    17, 240, .caption = "Wayfarer"},
    {1,   0x100003DE, INHERITS(BIG_CHOICE),    17, 275, .caption = "Soldier"},
    {1,   0x100003DF, INHERITS(BIG_CHOICE),    17, 310, .caption = "Swashbuckler"},
    {1,   0x100003E0, INHERITS(FRAME),         20, 370, 255, 170, 0x0000, PARAGRAPH_STYLE(BODY_FONT, 14)},
    {1,   0x100003E1, GROUP,              317, 195, 465, 283, 0x1122, .image = SHADE_IMAGE},
    {1,   0x100003E2, BUTTON,             621, 123, 150,  50, 0x0000, LINE_STYLE(LABEL_FONT, LEFT, INK_DIM),
     .caption = "Credits"},
    {2,     0x100002F1, TEXT,              90,   0,  60,  50, 0x0000, LINE_STYLE(COUNT_FONT, RIGHT, INK_GOLD)},
    {1,   0x100003E3, INHERITS(COUNTER),      621, 492, .caption = "Health"},
    {1,   0x100003E4, INHERITS(COUNTER),      621, 522, .caption = "Stamina"},
    {1,   0x100003E5, INHERITS(COUNTER),      621, 552, .caption = "Mana"},
    {1,   0x100003E6, INHERITS(ATTRIBUTE_ROW), 291, 210},
    {1,   0x100003E7, INHERITS(ATTRIBUTE_ROW), 291, 255},
    {1,   0x100003E8, INHERITS(ATTRIBUTE_ROW), 291, 300},
    {1,   0x100003E9, INHERITS(ATTRIBUTE_ROW), 291, 345},
    {1,   0x100003EA, INHERITS(ATTRIBUTE_ROW), 291, 390},
    {1,   0x100003EB, INHERITS(ATTRIBUTE_ROW), 291, 435},
    {0}};

static const text_style skill_title = {BUTTON_FONT, LEFT, TOP, INK_GOLD, .traits = ONE_LINE, .margins = {8, 8, 4}};
static const text_style skill_text = {BODY_FONT, LEFT, TOP, INK_WHITE, INK_GOLD, .margins = {8, 8, 2}};

static const element_spec skills_page[] = {
    {0, 0x100003D3, 0x1000003B,        0,   0, 800, 600},
    {1,   0x100003F6, INHERITS(FRAME),    10,  96, 431, 323},
    {1,   0x100003F7, LIST,           15, 103, 421, 309, 0x1121, .scrollbar = 0x100003F8,
     .rows = {HEADING_OF_SKILLS, ROW_OF_SKILL}},
    {1,   0x100003F8, INHERITS(WIDE_BAR), 447, 109, 37, 307, 0x1121},
    {1,   0x100003F9, INHERITS(COUNTER), 108,  69, 231,  28, .caption = "Skill credits left"},
    {1,   0x100003FA, INHERITS(FRAME),    10, 430, 431, 110, 0x0000, PARAGRAPH_STYLE(BODY_FONT, 14)},
    {1,   0x100003FB, TEXT,           15, 435, 421, 100, 0x1111, &skill_title},
    {1,   0x100003FC, TEXT,           15, 460, 421, 100, 0x1111, &skill_text},
    {1,   0x100003FD, INHERITS(FRAME),   486,  96, 305, 444, 0x0000, PARAGRAPH_STYLE(BODY_FONT, 14), .caption =
        "Spend credits on the skills that your character will live by.\n\n"
        "The plus button trains a skill, and then specializes it. The number to its left is the cost.\n\n"
        "The minus button takes a step back. The number to its right is the refund.\n\n"
        "Credits that you leave now can be spent later, in the world."},
    {0}};

static const element_spec appearance_page[] = {
    {0, 0x100003D4, 0x1000003C,            0,   0, 800, 600},
    {1,   0x100003A7, BUTTON,             75,  80,  59,  59, 0x0000, &choice_picture, FEMALE_IMAGE,
     .tooltip = "Female"},
    {1,   0x100003A8, BUTTON,            150,  80,  59,  59, 0x0000, &choice_picture, MALE_IMAGE, .tooltip = "Male"},
    {1,   0x100003A9, INHERITS(BIG_CHOICE),   30, 140, 150,  54, .caption = "Face"},
    {1,   0x100003AA, INHERITS(BIG_CHOICE),   30, 190, 180,  54, .caption = "Clothes"},
    {1,   0x100003AB, INHERITS(FRAME),        10, 256, 270, 292, 0x0000, PARAGRAPH_STYLE(BODY_FONT, 14), .caption =
        "Choose a feature, and step through its styles with the arrows.\n\n"
        "The ring holds its colors. The slider in the middle makes the color lighter or darker.\n\n"
        "The buttons under the picture turn your character and move closer."},
    {1,   0x100003AC, GROUP,             305,  75, 193, 228, 0x0000, .image = SHADE_IMAGE},
    {1,   0x100003AD, GROUP,             320,  75, 200, 230},
    {2,     0x100003AE, GROUP,             0,   0, 175, 230},
    {3,       0x100003AF, INHERITS(SPINNER),   0,   0, .caption = "Hair"},
    {3,       0x100003B0, INHERITS(SPINNER),   0,  45, .caption = "Eyes"},
    {3,       0x100003B1, INHERITS(SPINNER),   0,  90, .caption = "Nose"},
    {3,       0x100003B2, INHERITS(SPINNER),   0, 135, .caption = "Mouth"},
    {3,       0x100003B3, INHERITS(SPINNER),   0, 180, .caption = "Skin"},
    {2,     0x100003B4, GROUP,             0,   0, 175, 230},
    {3,       0x100003B5, INHERITS(SPINNER),   0,   0, .caption = "Headgear"},
    {3,       0x100003B6, INHERITS(SPINNER),   0,  45, .caption = "Shirt"},
    {3,       0x100003B7, INHERITS(SPINNER),   0,  90, .caption = "Trousers"},
    {3,       0x100003B8, INHERITS(SPINNER),   0, 135, .caption = "Footwear"},
    {1,   0x100003B9, GROUP,             294, 317, 220, 220},
    {2,     0x1000030D, GROUP,            52,  54, 110, 112, 0x1122, .image = DISC_RIM_IMAGE},
    {2,     0x1000030E, GROUP,            52,  54, 110, 112, 0x1122, .image = DISC_IMAGE},
    {2,     0x1000030F, INHERITS(SWATCH),     89,   6},
    {2,     0x10000310, INHERITS(SWATCH),    141,  18},
    {2,     0x10000311, INHERITS(SWATCH),    170,  68},
    {2,     0x10000312, INHERITS(SWATCH),    163, 123},
    {2,     0x10000313, INHERITS(SWATCH),    119, 165},
    {2,     0x10000314, INHERITS(SWATCH),     57, 165},
    {2,     0x10000315, INHERITS(SWATCH),     14, 123},
    {2,     0x10000316, INHERITS(SWATCH),      8,  68},
    {2,     0x10000317, INHERITS(SWATCH),     37,  18},
    {2,     0x10000318, GROUP,            91,  39,  33,  29, .image = MARKER_IMAGE},
    {2,     0x10000319, GROUP,           123,  49,  31,  30, .image = MARKER_IMAGE + 1},
    {2,     0x1000031A, GROUP,           145,  81,  34,  34, .image = MARKER_IMAGE + 2},
    {2,     0x1000031B, GROUP,           142, 120,  31,  32, .image = MARKER_IMAGE + 3},
    {2,     0x1000031C, GROUP,           108, 148,  36,  32, .image = MARKER_IMAGE + 4},
    {2,     0x1000031D, GROUP,            70, 149,  35,  32, .image = MARKER_IMAGE + 5},
    {2,     0x1000031E, GROUP,            40, 118,  29,  36, .image = MARKER_IMAGE + 6},
    {2,     0x1000031F, GROUP,            36,  78,  30,  35, .image = MARKER_IMAGE + 7},
    {2,     0x10000320, GROUP,            56,  50,  32,  31, .image = MARKER_IMAGE + 8},
    {2,     0x10000321, BAR,              90,  65,  33,  85},
    {3,       1,          BUTTON,          0,   0,  33,  21, 0x0000, &picture_button, SHADE_THUMB_IMAGE},
    {1,   0x100003BA, INHERITS(FRAME),       529,  77, 255, 385},
    {1,   0x100003BB, VIEWPORT,          534,  84, 245, 371},
    {1,   0x100003BC, GROUP,             560, 467, 182,  97},
    {2,     0x10000323, BUTTON,            0,   0,  60,  54, 0x0000, &picture_button, CLOCKWISE_IMAGE,
     .tooltip = "Turn clockwise"},
    {2,     0x10000324, BUTTON,          122,   0,  60,  54, 0x0000, &picture_button, ANTICLOCKWISE_IMAGE,
     .tooltip = "Turn anticlockwise"},
    {2,     0x10000325, BUTTON,           53,  18,  81,  38, 0x0000, &picture_button, ZOOM_IN_IMAGE,
     .tooltip = "Zoom in"},
    {2,     0x10000326, BUTTON,           53,  55,  81,  43, 0x0000, &picture_button, ZOOM_OUT_IMAGE,
     .tooltip = "Zoom out"},
    {0}};

static const text_style town = {.traits = STATE_TO_CHILDREN, .states = choice_states};
static const text_style town_name = {TAB_FONT, CENTRE, CENTRE, INK_WHITE, 0, ONE_LINE | OUTLINED,
    (const state_style[]){{SELECTED, INK_GOLD}, {LIT, INK_GOLD}, {HOVER, INK_BRIGHT}, {0}}};

// The labels on the map have the same id as the description.
static const element_spec town_page[] = {
    {0, 0x100003D5, 0x1000003D,       0,   0, 800, 600},
    {1,   0x10000408, TEXT,          13,  75, 180,  60, 0x0000, LINE_STYLE(TITLE_FONT, LEFT, INK_GOLD)},
    {1,   0x10000409, INHERITS(FRAME),    9, 140, 250, 406, 0x0000, PARAGRAPH_STYLE(BODY_FONT, 14)},
    {1,   0x1000040A, INHERITS(FRAME),  288,  65, 481, 481},
    {2,     0x100001EC, GROUP,        5,   5, 471, 471, 0x0000, .image = MAP_IMAGE},
    {2,     0x1000040B, BUTTON,      41,  58,  93,  52, 0x0000, &town},
    {3,       0x1000040C, GROUP,     30,   0,  38,  38, 0x0000, &choice_picture, PIN_IMAGE},
    {3,       0x10000409, TEXT,       0,  22,  91,  28, 0x0000, &town_name, .caption = "Sanamar"},
    {2,     0x1000040D, BUTTON,     262,  89, 106,  80, 0x0000, &town},
    {3,       0x1000040C, GROUP,     36,  36,  38,  38, 0x0000, &choice_picture, PIN_IMAGE},
    {3,       0x10000409, TEXT,       0,   4, 100,  37, 0x0000, &town_name, .caption = "Holtburg"},
    {2,     0x1000040E, BUTTON,     200, 243,  90,  67, 0x0000, &town},
    {3,       0x1000040C, GROUP,     37,  28,  38,  38, 0x0000, &choice_picture, PIN_IMAGE},
    {3,       0x10000409, TEXT,       5,   6,  75,  32, 0x0000, &town_name, .caption = "Yaraq"},
    {2,     0x1000040F, BUTTON,     378, 306,  85,  68, 0x0000, &town},
    {3,       0x1000040C, GROUP,     12,   4,  38,  38, 0x0000, &choice_picture, PIN_IMAGE},
    {3,       0x10000409, TEXT,       0,  30,  78,  28, 0x0000, &town_name, .caption = "Shoushi"},
    {0}};

static const text_style name_field = {FIELD_FONT, LEFT, CENTRE, INK_WHITE, INK_GOLD, ONE_LINE | EDITABLE,
                                      .margins = {12, 12}};

static const element_spec summary_page[] = {
    {0, 0x100003D6, 0x1000003E,           0,   0, 800, 600},
    {1,   0x100003FF, INHERITS(FRAME),       12,  83, 250, 450},
    {1,   0x10000400, LIST,              17,  90, 240, 435, 0x1121, .scrollbar = 0x10000401,
     .rows = {SHEET_LINE, SHEET_HEADING, SHEET_PAIR}},
    {1,   0x10000401, INHERITS(WIDE_BAR),   263,  83,  37, 450, 0x1121},
    {1,   0x10000402, INHERITS(FRAME),      315,  83, 247,  42, 0x0000, &name_field},
    {1,   0x10000403, BUTTON,           342, 127,  97,  23, 0x0000, BUTTON_STYLE(BUTTON_FONT, CENTRE),
     .caption = "Admin", .traits = HIDDEN},
    {1,   0x10000494, BUTTON,           439, 127,  97,  23, 0x0000, BUTTON_STYLE(BUTTON_FONT, CENTRE),
     .caption = "Envoy", .traits = HIDDEN},
    {1,   0x10000404, INHERITS(FRAME),      315, 153, 247, 380, 0x0000, PARAGRAPH_STYLE(BODY_FONT, 30),
     .scrollbar = 0x100002E7},
    {2,     0x100002E7, INHERITS(TEXT_BAR), 214,  15,  37, 350, 0x2111},
    {1,   0x10000405, INHERITS(FRAME),      577,  83, 214, 450},
    {1,   0x10000406, VIEWPORT,         582,  88, 204, 440},
    {0}};

const layout_spec page_layouts[PAGE_COUNT] = {
    {0x21000046, heritage_page},   {0x21000047, profession_page}, {0x21000048, skills_page},
    {0x21000049, appearance_page}, {0x2100004A, town_page},       {0x2100004B, summary_page},
};
// clang-format on
