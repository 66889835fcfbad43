// The modern skin's styles: a base look, then a line for each state.
#include "uiproc/skin/theme.h"

// clang-format off
#define FILL(shade) .box.fill = shade
#define GRADIENT(top, bottom) .box.fill = top, .box.fill_bottom = bottom
#define BORDER(shade) .box.border = shade
#define ROUND(by) .box.radius = by
#define SHADOW(blur, drop) .box.shadow = COLOR_SHADOW, .box.shadow_blur = blur, .box.shadow_drop = drop
#define CENTERED .horizontal = PLACE_CENTER, .vertical = PLACE_CENTER
#define ERROR_COLORS FILL(COLOR_BAD_DEEP), BORDER(COLOR_BAD_LINE), .ink = COLOR_BAD_LIGHT

enum { DISC = 100 }; // a radius larger than any control

// Surfaces.

const style STYLE_GROUND = {{FILL(COLOR_GROUND)}};
const style STYLE_BAR = {{FILL(COLOR_PANEL), SHADOW(8, 0)}};
const style STYLE_PANEL = {{FILL(COLOR_PANEL), BORDER(COLOR_LINE), ROUND(RADIUS_PANEL), SHADOW(6, 2)}};
const style STYLE_WELL = {{FILL(COLOR_GROUND), BORDER(COLOR_LINE), ROUND(RADIUS_CONTROL)}};
const style STYLE_FLOATING = {{FILL(COLOR_PANEL), BORDER(COLOR_LINE_STRONG), ROUND(RADIUS_PANEL), SHADOW(24, 8)}};
const style STYLE_RULE = {{FILL(COLOR_LINE), .margin = {.left = 1, .top = 1}}};
const style STYLE_SCRIM = {{FILL(COLOR_SCRIM)}};

// Text.

#define WHEN_GHOSTED {STATE_GHOSTED, {.ink = COLOR_GHOST}}
#define WHEN_TONED \
    {TONE_GOOD, {.ink = COLOR_GOOD}}, \
    {TONE_BAD, {.ink = COLOR_BAD}}, \
    {TONE_BUSY, {.ink = COLOR_GOLD}}, \
    {TONE_WAITING, {.ink = COLOR_INFO}}, \
    {TONE_ARCANE, {.ink = COLOR_ARCANE}}, \
    {TONE_QUIET, {.ink = COLOR_FAINT}}
#define TEXT_COLORS(shade) .ink = shade, .accent = COLOR_GOLD, .link = COLOR_INFO, .vertical = PLACE_CENTER

static const state_look TEXT_STATES[] = {WHEN_TONED, WHEN_GHOSTED, {0}};

const style STYLE_DISPLAY = {{.type = TYPE_DISPLAY, TEXT_COLORS(COLOR_GOLD_LIGHT)}, TEXT_STATES};
const style STYLE_TITLE = {{.type = TYPE_TITLE, TEXT_COLORS(COLOR_TEXT)}, TEXT_STATES};
const style STYLE_HEADING = {{.type = TYPE_HEADING, TEXT_COLORS(COLOR_TEXT)}, TEXT_STATES};
const style STYLE_LEAD = {{.type = TYPE_LEAD, TEXT_COLORS(COLOR_DIM)}, TEXT_STATES};
const style STYLE_STRONG = {{.type = TYPE_STRONG, TEXT_COLORS(COLOR_TEXT)}, TEXT_STATES};
const style STYLE_BODY = {{.type = TYPE_BODY, TEXT_COLORS(COLOR_TEXT)}, TEXT_STATES};
const style STYLE_DIM = {{.type = TYPE_BODY, TEXT_COLORS(COLOR_DIM)}, TEXT_STATES};
const style STYLE_SMALL = {{.type = TYPE_SMALL, TEXT_COLORS(COLOR_DIM)}, TEXT_STATES};
const style STYLE_LABEL = {{.type = TYPE_LABEL, TEXT_COLORS(COLOR_DIM)}, TEXT_STATES};

const style STYLE_CELL = {
    {.type = TYPE_BODY, TEXT_COLORS(COLOR_TEXT)},
    STATES(WHEN_TONED, WHEN_GHOSTED, {STATE_HIGHLIGHTED, {.ink = COLOR_GOLD_LIGHT}})};

const style STYLE_BADGE = {
    {FILL(COLOR_RAISED), ROUND(DISC), .type = TYPE_LABEL, .ink = COLOR_DIM, .margin = PAD(SPACE_S, 2), CENTERED},
    TEXT_STATES};

const style STYLE_ERROR_NOTE = {
    {ERROR_COLORS, ROUND(RADIUS_CONTROL), .type = TYPE_BODY, .margin = PAD(SPACE_M, SPACE_S)}};

const style STYLE_TOAST = {
    {FILL(COLOR_CHOSEN), BORDER(COLOR_GOLD_DEEP), ROUND(RADIUS_CONTROL), SHADOW(12, 4),
     .type = TYPE_STRONG, .ink = COLOR_GOLD_LIGHT, .margin = PAD(SPACE_L, 10)},
    STATES({TONE_BAD, {ERROR_COLORS}})};

const style STYLE_TOOLTIP = {
    {FILL(COLOR_WELL), BORDER(COLOR_LINE_STRONG), ROUND(RADIUS_CONTROL), SHADOW(8, 2),
     .type = TYPE_SMALL, .ink = COLOR_TEXT, .margin = PAD(10, 6)}};

const style STYLE_BANNER = {
    {FILL(COLOR_GOLD), .type = TYPE_STRONG, .ink = COLOR_ON_GOLD, .margin = PAD(SPACE_L, 0), CENTERED}};

const style STYLE_ALARM = {{FILL(COLOR_ALARM)}, STATES({TONE_ARCANE, {FILL(COLOR_ARCANE_DEEP)}})};

// Buttons.

#define CAPTION(shade) ROUND(RADIUS_CONTROL), .type = TYPE_STRONG, .ink = shade, .margin = PAD(SPACE_M, 0), CENTERED
#define WHEN_GHOSTED_FLAT {STATE_GHOSTED, {FILL(COLOR_PANEL), BORDER(COLOR_LINE), .ink = COLOR_GHOST}}
#define WHEN_HOVERED(shade) \
    {STATE_HOVERED, {FILL(shade), .ink = COLOR_TEXT}}, \
    {STATE_PRESSED, {FILL(COLOR_WELL), .ink = COLOR_TEXT}}
#define WHEN_CHOSEN(line) \
    {STATE_HIGHLIGHTED, {FILL(COLOR_CHOSEN), BORDER(line), .ink = COLOR_GOLD_LIGHT}}, \
    {STATE_HIGHLIGHTED_HOVERED, {FILL(COLOR_CHOSEN_HOVER), BORDER(line), .ink = COLOR_GOLD_LIGHT}}

const style STYLE_BUTTON = {
    {GRADIENT(COLOR_HOVER, COLOR_RAISED), BORDER(COLOR_LINE_STRONG), CAPTION(COLOR_TEXT)},
    STATES({STATE_HOVERED, {GRADIENT(COLOR_LINE_STRONG, COLOR_HOVER), BORDER(COLOR_FAINT)}},
           {STATE_PRESSED, {FILL(COLOR_GROUND)}},
           WHEN_CHOSEN(COLOR_GOLD_DEEP), WHEN_GHOSTED_FLAT),
    .to_children = true};

const style STYLE_PRIMARY = {
    {GRADIENT(COLOR_GOLD, COLOR_GOLD_DEEP), BORDER(COLOR_GOLD), ROUND(RADIUS_CONTROL),
     .type = TYPE_EMPHATIC, .ink = COLOR_ON_GOLD, .margin = PAD(SPACE_L, 0), CENTERED},
    STATES({STATE_HOVERED, {GRADIENT(COLOR_GOLD_LIGHT, COLOR_GOLD), BORDER(COLOR_GOLD_LIGHT)}},
           {STATE_PRESSED, {FILL(COLOR_GOLD_DEEP)}},
           WHEN_GHOSTED_FLAT)};

const style STYLE_DANGER = {
    {FILL(COLOR_PANEL), BORDER(COLOR_BAD_LINE), CAPTION(COLOR_BAD)},
    STATES({STATE_HOVERED, {ERROR_COLORS}},
           {STATE_PRESSED, {FILL(COLOR_GROUND)}},
           WHEN_GHOSTED_FLAT)};

const style STYLE_QUIET = {
    {CAPTION(COLOR_DIM)},
    STATES(WHEN_HOVERED(COLOR_HOVER), WHEN_CHOSEN(CLEAR), WHEN_GHOSTED)};

const style STYLE_TAB = {
    {CAPTION(COLOR_DIM)},
    STATES(WHEN_HOVERED(COLOR_RAISED), WHEN_CHOSEN(CLEAR), WHEN_GHOSTED),
    .to_children = true};

const style STYLE_CHOICE = {
    {ROUND(RADIUS_CONTROL), .type = TYPE_BODY, .margin = PAD(SPACE_M, 0), TEXT_COLORS(COLOR_TEXT)},
    STATES(WHEN_HOVERED(COLOR_RAISED), WHEN_CHOSEN(COLOR_CHOSEN_LINE), WHEN_GHOSTED),
    .to_children = true};

const style STYLE_CARD = {
    {GRADIENT(COLOR_CHOSEN, COLOR_RAISED), BORDER(COLOR_CHOSEN_LINE), ROUND(RADIUS_CONTROL)},
    STATES({STATE_HOVERED, {GRADIENT(COLOR_CHOSEN_HOVER, COLOR_CHOSEN), BORDER(COLOR_GOLD)}},
           {STATE_PRESSED, {FILL(COLOR_RAISED)}},
           WHEN_CHOSEN(COLOR_GOLD))};

const style STYLE_EMPTY_SLOT = {
    {BORDER(COLOR_PANEL), ROUND(RADIUS_CONTROL), .type = TYPE_BODY, .ink = COLOR_GHOST, CENTERED},
    STATES({TONE_BUSY, {BORDER(COLOR_CHOSEN_LINE), .ink = COLOR_GOLD}},
           WHEN_HOVERED(COLOR_RAISED))};

const style STYLE_COLUMN_HEAD = {
    {ROUND(RADIUS_CONTROL), .type = TYPE_LABEL, .ink = COLOR_FAINT, .margin = PAD(SPACE_S, 0), CENTERED},
    STATES(WHEN_HOVERED(COLOR_RAISED), WHEN_TONED)};

const style STYLE_SWATCH = {
    {BORDER(COLOR_LINE_STRONG), ROUND(DISC)},
    STATES({STATE_HOVERED, {BORDER(COLOR_TEXT), .box.border_width = 2}},
           {STATE_HIGHLIGHTED, {BORDER(COLOR_GOLD_LIGHT), .box.border_width = 3}},
           {STATE_GHOSTED, {BORDER(COLOR_LINE)}})};

// The dock.

const style STYLE_PANEL_TAB = {
    {ROUND(RADIUS_CONTROL), .type = TYPE_HEADING, .ink = COLOR_FAINT, .margin = PAD(6, 0), CENTERED},
    STATES(WHEN_HOVERED(COLOR_HOVER),
           {STATE_HIGHLIGHTED, {.ink = COLOR_TEXT}},
           {STATE_HIGHLIGHTED_HOVERED, {FILL(COLOR_RAISED), .ink = COLOR_TEXT}})};

const style STYLE_SPLITTER = {
    {ROUND(3)},
    STATES({STATE_HOVERED, {FILL(COLOR_LINE)}},
           {STATE_PRESSED, {FILL(COLOR_CHOSEN_LINE)}})};

const style STYLE_DROP_MARK = {
    {FILL(0xE3B25A30), BORDER(COLOR_GOLD), ROUND(RADIUS_PANEL), .box.border_width = 2}};

// The other controls.

const style STYLE_ENTRY = {
    {FILL(COLOR_WELL), BORDER(COLOR_LINE), ROUND(RADIUS_CONTROL),
     .type = TYPE_BODY, .margin = PAD(10, 0), TEXT_COLORS(COLOR_TEXT)},
    STATES({STATE_HOVERED, {BORDER(COLOR_LINE_STRONG)}},
           {STATE_FOCUSED, {BORDER(COLOR_GOLD)}},
           WHEN_GHOSTED_FLAT)};

const style STYLE_METER = {
    {FILL(COLOR_WELL), ROUND(3), .accent = COLOR_GOLD},
    STATES({TONE_GOOD, {.accent = COLOR_GOOD}},
           {STATE_GHOSTED, {.accent = COLOR_GHOST}})};

const style STYLE_KNOB = {
    {GRADIENT(COLOR_GOLD_LIGHT, COLOR_GOLD), ROUND(DISC), SHADOW(4, 1)},
    STATES({STATE_HOVERED, {FILL(COLOR_TEXT)}},
           {STATE_PRESSED, {FILL(COLOR_GOLD)}},
           {STATE_GHOSTED, {FILL(COLOR_GHOST)}})};

const style STYLE_THUMB = {
    {FILL(COLOR_LINE_STRONG), ROUND(3)},
    STATES({STATE_HOVERED, {FILL(COLOR_FAINT)}},
           {STATE_PRESSED, {FILL(COLOR_GOLD)}})};

const style STYLE_FOCUS = {{BORDER(COLOR_GOLD_LIGHT), ROUND(RADIUS_CONTROL), .box.border_width = 2}};
// clang-format on

color theme_tone_color(uint32_t tone) {
    for (const state_look *each = TEXT_STATES; each->state; each++)
        if (each->state == tone) return each->look.ink;
    return COLOR_TEXT;
}
