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
} stage;

// Passes an event to the element that it concerns, for controllers to ask about until stage_forget.
// False for a key or character that none wanted.
bool stage_input(stage *s, const input_event *event);

// Moves the focus for an arrow key that no controller wanted either.
void stage_navigate(stage *s, int key);

void stage_forget(stage *s);

// False if that brought other rows into view or under the pointer: run the controllers and lay out again.
bool stage_layout(stage *s, float width, float height);

// Returns when a tooltip is due, or NEVER.
seconds stage_draw(stage *s, draw_list *list, seconds now);

cursor_shape stage_cursor(const stage *s);

// Whether a modal element that is not part of `e` has taken the keyboard from it.
bool stage_covers(const stage *s, const element *e);

// The elements that the player can reach, as ui_elements describes them.
json_t *stage_listing(const stage *s, float scale);
