// The modern skin's palette, type scale, spacing and styles. Nothing else in the skin names a colour or a
// font size.
#pragma once

#include "uiproc/skin/ids/screens.h"
#include "uiproc/widgets/style.h"

// Surfaces, from the deepest to the highest.
#define COLOR_WELL ((color)0x110E0CFF)
#define COLOR_GROUND ((color)0x16120FFF)
#define COLOR_PANEL ((color)0x211B16FF)
#define COLOR_RAISED ((color)0x2E261EFF)
#define COLOR_HOVER ((color)0x3B3025FF)
#define COLOR_CHOSEN ((color)0x43341CFF)
#define COLOR_CHOSEN_HOVER ((color)0x523F20FF)
#define COLOR_CHOSEN_LINE ((color)0x6E5429FF)
#define COLOR_LINE ((color)0x382E24FF)
#define COLOR_LINE_STRONG ((color)0x54452FFF)
#define COLOR_SHADOW ((color)0x00000080)
#define COLOR_SCRIM ((color)0x0A0806A0)

// Text.
#define COLOR_TEXT ((color)0xEFE6D8FF)
#define COLOR_DIM ((color)0xB3A590FF)
#define COLOR_FAINT ((color)0x8A7D6BFF)
#define COLOR_GHOST ((color)0x5F5548FF)
#define COLOR_ON_GOLD ((color)0x241703FF)

// Accents.
#define COLOR_GOLD ((color)0xE3B25AFF)
#define COLOR_GOLD_LIGHT ((color)0xF5D08AFF)
#define COLOR_GOLD_DEEP ((color)0xB98532FF)
#define COLOR_GOOD ((color)0x93CC84FF)
#define COLOR_BAD ((color)0xF08B78FF)
#define COLOR_BAD_LIGHT ((color)0xFBCFC6FF)
#define COLOR_BAD_DEEP ((color)0x3D1E18FF)
#define COLOR_BAD_LINE ((color)0x74382DFF)
#define COLOR_HEALTH ((color)0xE0604FFF)
#define COLOR_ALARM ((color)0xA8291CFF)
#define COLOR_INFO ((color)0x86B9E0FF)
#define COLOR_ARCANE ((color)0xC0A0EAFF)
#define COLOR_ARCANE_DEEP ((color)0x3A2B52FF)

// With the accents, these tell the chat's channels apart.
#define COLOR_ROSE ((color)0xF0A3CEFF)
#define COLOR_AMBER ((color)0xF2A468FF)
#define COLOR_TEAL ((color)0x74CFC4FF)
#define COLOR_LIME ((color)0xD0D878FF)

// The dusk behind the screens before the world.
#define COLOR_NIGHT ((color)0x0F0D14FF)
#define COLOR_DUSK ((color)0x3A2424FF)
#define COLOR_EMBER ((color)0xB8672FFF)

// clang-format off
#define TYPE_DISPLAY {FONT_BOLD, 44}
#define TYPE_TITLE {FONT_SEMIBOLD, 24}
#define TYPE_HEADING {FONT_SEMIBOLD, 16}
#define TYPE_LEAD {FONT_REGULAR, 16}
#define TYPE_EMPHATIC {FONT_SEMIBOLD, 14}
#define TYPE_STRONG {FONT_MEDIUM, 14}
#define TYPE_BODY {FONT_REGULAR, 14}
#define TYPE_SMALL {FONT_REGULAR, 12}
#define TYPE_LABEL {FONT_SEMIBOLD, 12}
// clang-format on

enum {
    SPACE_XS = 4,
    SPACE_S = 8,
    SPACE_M = 12,
    SPACE_L = 16,
    SPACE_XL = 24,
    SPACE_XXL = 32,

    RADIUS_CONTROL = 6,
    RADIUS_PANEL = 10,

    CONTROL_HEIGHT = 34,
    SMALL_CONTROL_HEIGHT = 28,
    ROW_HEIGHT = 32,
    BAR_HEIGHT = 56, // along the top or bottom of a screen
    BANNER_HEIGHT = 28,
    ALARM_HEIGHT = 48,
    SWITCHER_HEIGHT = 36,
    SCROLLBAR_WIDTH = 12,

    // Layouts must fit this. In a smaller window they are scaled down.
    LEAST_WIDTH = 1080,
    LEAST_HEIGHT = 640,
    // In a window a quarter larger than this they are scaled up.
    ROOMY_WIDTH = 1400,
    ROOMY_HEIGHT = 780,
};

#define PANEL_PADDING                                                                                        \
    { .left = SPACE_M, .top = SPACE_S, .right = SPACE_M, .bottom = SPACE_M }

// Surfaces.
extern const style STYLE_GROUND, STYLE_BAR, STYLE_PANEL, STYLE_WELL, STYLE_FLOATING, STYLE_RULE, STYLE_SCRIM;

// Text. Body, strong, dim and small text take the colour of a TONE_ state.
extern const style STYLE_DISPLAY, STYLE_TITLE, STYLE_HEADING, STYLE_STRONG, STYLE_BODY, STYLE_DIM,
    STYLE_SMALL;
extern const style STYLE_LABEL; // above a field or a group
extern const style STYLE_LEAD;  // under a display line
extern const style STYLE_BADGE, STYLE_ERROR_NOTE, STYLE_TOAST, STYLE_BANNER;
extern const style STYLE_ALARM; // calm in TONE_ARCANE

// Buttons. All of them show widget_set_selected and widget_set_enabled.
extern const style STYLE_BUTTON, STYLE_PRIMARY, STYLE_DANGER;
extern const style STYLE_QUIET;      // no box until it is hovered
extern const style STYLE_TAB;        // one of a row: tabs and filters
extern const style STYLE_CHOICE;     // one of a column, or a list's row: text on the left
extern const style STYLE_CARD;       // a choice that stands out
extern const style STYLE_CELL;       // text inside a choice, which follows its state
extern const style STYLE_EMPTY_SLOT; // an empty slot in a list
extern const style STYLE_COLUMN_HEAD;
extern const style STYLE_SWATCH; // a disc for widget_set_fill

// The dock.
extern const style STYLE_PANEL_TAB, STYLE_SPLITTER, STYLE_DROP_MARK;

// The other controls.
extern const style STYLE_ENTRY, STYLE_METER, STYLE_KNOB, STYLE_THUMB, STYLE_TOOLTIP, STYLE_FOCUS;

color theme_tone_color(uint32_t tone); // COLOR_TEXT for 0
