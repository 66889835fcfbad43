// The controls that layouts inherit from, and the styles that they share.
#pragma once

#include "scripts/sample_data/interface/layout_spec.h"

// Top-level elements of the controls' layout. Retail's ids for its own are not known.
enum {
    FRAME = 0x1000F000, // a bordered box for a text or a list
    DIALOG_BORDER,
    WIDE_BAR,
    TEXT_BAR,
    SMALL_CHOICE,
    BIG_CHOICE,
    COUNTER,
    ATTRIBUTE_ROW,
    SPINNER,
    SWATCH,
    PUSH_BUTTON,
};

// The rows of the creation screen's lists, which are there too.
enum {
    HEADING_OF_SKILLS = 0x100002F4,
    ROW_OF_SKILL = 0x100002FF,
    SHEET_LINE = 0x100002F8,
    SHEET_HEADING = 0x100002FA,
    SHEET_PAIR = 0x100002FB
};

#define INK_WHITE 0xFFF0ECE0
#define INK_DIM 0xFFB1A177
#define INK_GOLD 0xFFFFCE6C
#define INK_BRIGHT 0xFFFFF4D0
#define INK_GHOST 0xFF66625C

// A line of plain text, centred on its height.
#define LINE_STYLE(font, across, ink)                                                                        \
    (&(const text_style){font, across, CENTRE, ink, .traits = ONE_LINE | OUTLINED})
#define BUTTON_STYLE(font, across)                                                                           \
    (&(const text_style){font, across, CENTRE, INK_DIM, .traits = ONE_LINE | OUTLINED,                       \
                         .states = button_states})
#define PARAGRAPH_STYLE(font, right_margin)                                                                  \
    (&(const text_style){font, LEFT, TOP, INK_WHITE, INK_GOLD, .margins = {14, right_margin, 14, 12}})

extern const state_style button_states[], choice_states[], row_states[];
extern const text_style picture_button, choice_picture;
