// A window's elements: gives them input, lays them out and draws them, with focus and tooltips.
#pragma once

#include <jansson.h>

#include "uiproc/draw/input.h"
#include "uiproc/widgets/controls.h"

// Fill in the first five fields and leave the rest zero. It owns nothing.
typedef struct {
    element *root;
    font_library *fonts;
    input_clipboard clipboard;
    const style *tooltip_style, *focus_style;

    point pointer;
    bool pointer_inside;
    bool focus_shown; // the keyboard moved the focus last
    seconds tooltip_at;
    rect tooltip_for;
} desk;

// Passes an event to the element that it concerns, for controllers to ask about until desk_forget.
// False for a key or character that none wanted.
bool desk_input(desk *d, const input_event *event);

// For a key that no controller wanted either: arrows move the focus, and Escape puts its ring away.
void desk_navigate(desk *d, int key);

void desk_forget(desk *d);

// False if that brought other rows into view or under the pointer: run the controllers and lay out again.
bool desk_layout(desk *d, float width, float height);

// Returns when a tooltip is due, or NEVER.
seconds desk_draw(desk *d, draw_list *list, seconds now);

cursor_shape desk_cursor(const desk *d);

// Whether a modal element that is not part of `e` has taken the keyboard from it.
bool desk_covers(const desk *d, const element *e);

// The elements that the player can reach, as ui_elements describes them.
json_t *desk_listing(const desk *d, float scale);
