// The pages of the modern creation screen, and the pieces that they share.
#pragma once

#include "uiproc/skin/ids/creation_elements.h"
#include "uiproc/skin/modern.h"

enum { SIDE_WIDTH = 288, TEXT_WIDTH = 344 }; // of a page's left and right panels

element *modern_heritage_page(void);
element *modern_profession_page(void);
element *modern_skills_page(void);
element *modern_appearance_page(void);
element *modern_town_page(void);
element *modern_summary_page(void);

// Spaces this many swatches evenly round the colour wheel, and hides the rest. A single colour is shown by
// the disc alone.
void modern_wheel_spread(element *wheel, uint32_t count);

// The figure, which takes up the room between a page's panels. `overlay` may be NULL.
element *modern_figure(uint32_t id, const char *name, element *overlay);

// A list of the character sheet's lines.
element *modern_sheet(uint32_t id, const char *name, uint32_t scrollbar);

// A choice that holds a CHOICE_NAME over a CHOICE_NOTE.
element *modern_noted_choice(const char *name);

// A page's CHOICE_LIST, whose scrollbar hangs in the panel's margin.
#define CHOICES(row, ...)                                                                                    \
    SCROLL_LIST(AS(CHOICE_LIST), .gap = 2, .padding.right = -SCROLLBAR_WIDTH, TEMPLATES(row), __VA_ARGS__)

// A COUNTER_VALUE in a well, beside its caption and a note.
element *modern_counter(uint32_t id, const char *caption, const char *note, color ink);

// Two buttons, of which one is chosen.
element *modern_toggle_pair(uint32_t first, const char *first_caption, uint32_t second,
                            const char *second_caption);

extern const style STYLE_NUMBER; // a large number

// Small text inside a choice.
extern const style STYLE_CHOICE_NOTE;
