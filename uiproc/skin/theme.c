// The modern skin's styles.
#include "uiproc/skin/theme.h"

#define TONES(TONE)                                                                                          \
    TONE(TONE_GOOD, COLOR_GOOD)                                                                              \
    TONE(TONE_BAD, COLOR_BAD)                                                                                \
    TONE(TONE_BUSY, COLOR_GOLD)                                                                              \
    TONE(TONE_WAITING, COLOR_INFO)                                                                           \
    TONE(TONE_ARCANE, COLOR_ARCANE)                                                                          \
    TONE(TONE_QUIET, COLOR_FAINT)
#define TONE_AS_STATE(tone, shade) {tone, {.ink = shade}},

static const state_look TEXT_STATES[] = {TONES(TONE_AS_STATE){STATE_GHOSTED, {.ink = COLOR_GHOST}}, {0}};

color tone_color(uint32_t tone) {
    for (const state_look *each = TEXT_STATES; each->state; each++)
        if (each->state == tone) return each->look.ink;
    return COLOR_TEXT;
}

const style STYLE_GROUND = {{.box = {.fill = COLOR_GROUND}}};
const style STYLE_BAR = {{.box = {.fill = COLOR_PANEL, .shadow = COLOR_SHADOW, .shadow_blur = 8}}};
const style STYLE_PANEL = {{.box = {.fill = COLOR_PANEL,
                                    .radius = RADIUS_PANEL,
                                    .border = COLOR_LINE,
                                    .shadow = COLOR_SHADOW,
                                    .shadow_blur = 6,
                                    .shadow_drop = 2}}};
const style STYLE_WELL = {{.box = {.fill = COLOR_GROUND, .radius = RADIUS_CONTROL, .border = COLOR_LINE}}};
const style STYLE_FLOATING = {{.box = {.fill = COLOR_PANEL,
                                       .radius = RADIUS_PANEL + 2,
                                       .border = COLOR_LINE_STRONG,
                                       .shadow = COLOR_SHADOW,
                                       .shadow_blur = 24,
                                       .shadow_drop = 8}}};
const style STYLE_RULE = {{.box = {.fill = COLOR_LINE}, .margin = {.left = 1, .top = 1}}};
const style STYLE_SCRIM = {{.box = {.fill = COLOR_SCRIM}}};

#define LETTERING(face, shade)                                                                               \
    {                                                                                                        \
        {.type = face, .ink = shade, .accent = COLOR_GOLD, .link = COLOR_INFO, .vertical = PLACE_CENTER},    \
            TEXT_STATES                                                                                      \
    }

const style STYLE_DISPLAY = LETTERING(TYPE_DISPLAY, COLOR_GOLD_LIGHT);
const style STYLE_TITLE = LETTERING(TYPE_TITLE, COLOR_TEXT);
const style STYLE_HEADING = LETTERING(TYPE_HEADING, COLOR_TEXT);
const style STYLE_LEAD = LETTERING(TYPE_LEAD, COLOR_DIM);
const style STYLE_STRONG = LETTERING(TYPE_STRONG, COLOR_TEXT);
const style STYLE_BODY = LETTERING(TYPE_BODY, COLOR_TEXT);
const style STYLE_DIM = LETTERING(TYPE_BODY, COLOR_DIM);
const style STYLE_SMALL = LETTERING(TYPE_SMALL, COLOR_DIM);
const style STYLE_LABEL = LETTERING(TYPE_LABEL, COLOR_DIM);

#define CENTERED .horizontal = PLACE_CENTER, .vertical = PLACE_CENTER
#define ALARM_BOX .fill = COLOR_BAD_DEEP, .border = COLOR_BAD_LINE

const style STYLE_BADGE = {{.box = {.fill = COLOR_RAISED, .radius = RADIUS_PANEL},
                            .type = TYPE_LABEL,
                            .ink = COLOR_DIM,
                            .margin = PAD(SPACE_S, 2),
                            CENTERED},
                           TEXT_STATES};

const style STYLE_ERROR_NOTE = {{.box = {ALARM_BOX, .radius = RADIUS_CONTROL},
                                 .type = TYPE_BODY,
                                 .ink = COLOR_BAD_LIGHT,
                                 .margin = PAD(SPACE_M, SPACE_S)}};

const style STYLE_TOAST = {{.box = {.fill = COLOR_CHOSEN,
                                    .radius = SPACE_S,
                                    .border = COLOR_GOLD_DEEP,
                                    .shadow = COLOR_SHADOW,
                                    .shadow_blur = 12,
                                    .shadow_drop = 4},
                            .type = TYPE_STRONG,
                            .ink = COLOR_GOLD_LIGHT,
                            .margin = PAD(SPACE_L, 10)},
                           STATES({TONE_BAD, {.box = {ALARM_BOX}, .ink = COLOR_BAD_LIGHT}})};

const style STYLE_BANNER = {{.box = {.fill = COLOR_GOLD},
                             .type = TYPE_STRONG,
                             .ink = COLOR_ON_GOLD,
                             .margin = PAD(SPACE_L, 0),
                             CENTERED}};

#define CAPTION .type = TYPE_STRONG, .margin = PAD(SPACE_M, 0), CENTERED
#define GHOSTED_BUTTON                                                                                       \
    {                                                                                                        \
        STATE_GHOSTED, { .box = {.fill = COLOR_PANEL, .border = COLOR_LINE}, .ink = COLOR_GHOST }            \
    }
#define CHOSEN(edge)                                                                                         \
    {STATE_HIGHLIGHTED, {.box = {.fill = COLOR_CHOSEN, .border = edge}, .ink = COLOR_GOLD_LIGHT}}, {         \
        STATE_HIGHLIGHTED_HOVERED, {                                                                         \
            .box = {.fill = COLOR_CHOSEN_HOVER, .border = edge}, .ink = COLOR_GOLD_LIGHT                     \
        }                                                                                                    \
    }
#define LIT_BY_THE_MOUSE                                                                                     \
    {STATE_HOVERED, {.box = {.fill = COLOR_RAISED}, .ink = COLOR_TEXT}},                                     \
        {STATE_PRESSED, {.box = {.fill = COLOR_WELL}, .ink = COLOR_TEXT}}, {                                 \
        STATE_GHOSTED, { .ink = COLOR_GHOST }                                                                \
    }

const style STYLE_BUTTON = {
    {.box = {.fill = COLOR_HOVER,
             .fill_bottom = COLOR_RAISED,
             .radius = RADIUS_CONTROL,
             .border = COLOR_LINE_STRONG},
     .ink = COLOR_TEXT,
     CAPTION},
    STATES({STATE_HOVERED,
            {.box = {.fill = COLOR_LINE_STRONG, .fill_bottom = COLOR_HOVER, .border = COLOR_FAINT}}},
           {STATE_PRESSED, {.box = {.fill = COLOR_GROUND}}}, CHOSEN(COLOR_GOLD_DEEP), GHOSTED_BUTTON),
    .to_children = true};

const style STYLE_PRIMARY = {
    {.box =
         {.fill = COLOR_GOLD, .fill_bottom = COLOR_GOLD_DEEP, .radius = RADIUS_CONTROL, .border = COLOR_GOLD},
     .ink = COLOR_ON_GOLD,
     .type = TYPE_EMPHATIC,
     .margin = PAD(SPACE_L, 0),
     CENTERED},
    STATES({STATE_HOVERED,
            {.box = {.fill = COLOR_GOLD_LIGHT, .fill_bottom = COLOR_GOLD, .border = COLOR_GOLD_LIGHT}}},
           {STATE_PRESSED, {.box = {.fill = COLOR_GOLD_DEEP}}}, GHOSTED_BUTTON)};

const style STYLE_DANGER = {
    {.box = {.fill = COLOR_PANEL, .radius = RADIUS_CONTROL, .border = COLOR_BAD_LINE},
     .ink = COLOR_BAD,
     CAPTION},
    STATES({STATE_HOVERED, {.box = {.fill = COLOR_BAD_DEEP, .border = COLOR_BAD}, .ink = COLOR_BAD_LIGHT}},
           {STATE_PRESSED, {.box = {.fill = COLOR_GROUND}}}, GHOSTED_BUTTON)};

const style STYLE_QUIET = {{.box = {.radius = RADIUS_CONTROL}, .ink = COLOR_DIM, CAPTION},
                           STATES({STATE_HOVERED, {.box = {.fill = COLOR_HOVER}, .ink = COLOR_TEXT}},
                                  {STATE_PRESSED, {.box = {.fill = COLOR_WELL}, .ink = COLOR_TEXT}},
                                  {STATE_GHOSTED, {.ink = COLOR_GHOST}}, CHOSEN(CLEAR))};

const style STYLE_TAB = {{.box = {.radius = RADIUS_CONTROL}, .ink = COLOR_DIM, CAPTION},
                         STATES(LIT_BY_THE_MOUSE, CHOSEN(CLEAR)),
                         .to_children = true};

const style STYLE_CHOICE = {{.box = {.radius = RADIUS_CONTROL},
                             .type = TYPE_BODY,
                             .ink = COLOR_TEXT,
                             .margin = PAD(SPACE_M, 0),
                             .vertical = PLACE_CENTER},
                            STATES(LIT_BY_THE_MOUSE, CHOSEN(COLOR_CHOSEN_LINE)),
                            .to_children = true};

const style STYLE_VACANCY = {
    {.box = {.radius = RADIUS_CONTROL, .border = COLOR_PANEL},
     .type = TYPE_BODY,
     .ink = COLOR_GHOST,
     CENTERED},
    STATES(LIT_BY_THE_MOUSE, {TONE_BUSY, {.box = {.border = COLOR_CHOSEN_LINE}, .ink = COLOR_GOLD}})};

const style STYLE_CARD = {
    {.box =
         {.fill = COLOR_CHOSEN, .fill_bottom = COLOR_RAISED, .radius = SPACE_S, .border = COLOR_CHOSEN_LINE}},
    STATES({STATE_HOVERED,
            {.box = {.fill = COLOR_CHOSEN_HOVER, .fill_bottom = COLOR_CHOSEN, .border = COLOR_GOLD}}},
           {STATE_HIGHLIGHTED_HOVERED, {.box = {.fill = COLOR_CHOSEN_HOVER, .border = COLOR_GOLD}}},
           {STATE_HIGHLIGHTED, {.box = {.border = COLOR_GOLD}}},
           {STATE_PRESSED, {.box = {.fill = COLOR_RAISED}}})};

const style STYLE_CELL = {
    {.type = TYPE_BODY, .ink = COLOR_TEXT, .accent = COLOR_GOLD, .vertical = PLACE_CENTER},
    STATES(TONES(TONE_AS_STATE){STATE_HIGHLIGHTED, {.ink = COLOR_GOLD_LIGHT}},
           {STATE_GHOSTED, {.ink = COLOR_GHOST}})};

const style STYLE_SWATCH = {
    {.box = {.radius = 100, .border = COLOR_LINE_STRONG}},
    STATES({STATE_HOVERED, {.box = {.border = COLOR_TEXT, .border_width = 2}}},
           {STATE_HIGHLIGHTED, {.box = {.border = COLOR_GOLD_LIGHT, .border_width = 3}}},
           {STATE_GHOSTED, {.box = {.border = COLOR_LINE}}})};

const style STYLE_ENTRY = {{.box = {.fill = COLOR_WELL, .radius = RADIUS_CONTROL, .border = COLOR_LINE},
                            .type = TYPE_BODY,
                            .ink = COLOR_TEXT,
                            .accent = COLOR_GOLD,
                            .margin = PAD(10, 0),
                            .vertical = PLACE_CENTER},
                           STATES({STATE_HOVERED, {.box = {.border = COLOR_LINE_STRONG}}},
                                  {STATE_FOCUSED, {.box = {.border = COLOR_GOLD}}},
                                  {STATE_GHOSTED, {.box = {.fill = COLOR_PANEL}, .ink = COLOR_GHOST}})};

const style STYLE_METER = {
    {.box = {.fill = COLOR_WELL, .radius = 3}, .accent = COLOR_GOLD},
    STATES({TONE_GOOD, {.accent = COLOR_GOOD}}, {STATE_GHOSTED, {.accent = COLOR_GHOST}})};

const style STYLE_KNOB = {{.box = {.fill = COLOR_GOLD_LIGHT,
                                   .fill_bottom = COLOR_GOLD,
                                   .radius = 100,
                                   .shadow = COLOR_SHADOW,
                                   .shadow_blur = 4,
                                   .shadow_drop = 1}},
                          STATES({STATE_HOVERED, {.box = {.fill = COLOR_TEXT}}},
                                 {STATE_PRESSED, {.box = {.fill = COLOR_GOLD}}},
                                 {STATE_GHOSTED, {.box = {.fill = COLOR_GHOST}}})};

const style STYLE_THUMB = {
    {.box = {.fill = COLOR_LINE_STRONG, .radius = 3}},
    STATES({STATE_HOVERED, {.box = {.fill = COLOR_FAINT}}}, {STATE_PRESSED, {.box = {.fill = COLOR_GOLD}}})};

const style STYLE_TOOLTIP = {{.box = {.fill = COLOR_WELL,
                                      .radius = RADIUS_CONTROL,
                                      .border = COLOR_LINE_STRONG,
                                      .shadow = COLOR_SHADOW,
                                      .shadow_blur = 8,
                                      .shadow_drop = 2},
                              .type = TYPE_SMALL,
                              .ink = COLOR_TEXT,
                              .margin = PAD(10, 6)}};

const style STYLE_FOCUS = {
    {.box = {.radius = RADIUS_CONTROL, .border = COLOR_GOLD_LIGHT, .border_width = 2}}};

const style STYLE_COLUMN_HEAD = {{.box = {.radius = RADIUS_CONTROL},
                                  .type = TYPE_LABEL,
                                  .ink = COLOR_FAINT,
                                  .margin = PAD(SPACE_S, 0),
                                  CENTERED},
                                 STATES(LIT_BY_THE_MOUSE, {TONE_BUSY, {.ink = COLOR_GOLD}})};
