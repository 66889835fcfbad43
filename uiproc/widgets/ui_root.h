// A window's elements: gives them input, lays them out and draws them, with focus and tooltips.
#pragma once

#include "uiproc/draw/input.h"
#include "uiproc/widgets/widget.h"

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
} ui_root;

// Passes an event to the element that it concerns, for controllers to ask about until ui_root_clear_results.
// False for a key or character that none wanted.
bool ui_root_input(ui_root *ui, const input_event *event);

// For a key that no controller wanted either: arrows move the focus, and Escape hides the focus ring.
void ui_root_navigate(ui_root *ui, int key);

void ui_root_clear_results(ui_root *ui);

// False if that brought other rows into view or under the pointer, or changed a box that was read: run the
// controllers and lay out again.
bool ui_root_layout(ui_root *ui, float width, float height);

// Returns when a tooltip is due, or NEVER.
seconds ui_root_draw(ui_root *ui, draw_list *list, seconds now);

cursor_shape ui_root_cursor(const ui_root *ui);

// Whether a modal element that is not part of `e` has taken the keyboard from it.
bool ui_root_covers(const ui_root *ui, const element *e);

// The elements that the player can reach, as ui_elements describes them.
char *ui_root_listing(const ui_root *ui, float scale);
