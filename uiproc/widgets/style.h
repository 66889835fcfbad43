// How elements look in each of their states. The modern skin writes styles down; the retail skin reads them
// from the game's layouts.
#pragma once

#include "uiproc/draw/list.h"

typedef struct {
    float left, top, right, bottom;
} insets;

#define PAD(x, y)                                                                                            \
    { x, y, x, y }

typedef struct {
    font_weight weight;
    float size;
    const font *bitmap; // one of the game's, instead
} typeface;

typedef enum { PLACE_DEFAULT, PLACE_START, PLACE_CENTER, PLACE_END } placement;

// Looks are laid over one another: the style's base, its state's, then the element's own. Whatever is zero in
// one shows through from below. To take a colour away, give it as CLEAR.
typedef struct {
    box_style box;
    const draw_image *picture; // not owned
    image_style picture_style;
    bool no_picture; // takes the picture away
    bool hidden;

    const char *text; // shown while the element has none of its own; not owned
    typeface type;
    color ink, outline;
    color accent; // headings in a text, a meter's bar, an entry's caret and selection
    color link;
    placement horizontal, vertical; // of the text; left and top by default
    insets margin;                  // around the text
} look;

#define CLEAR ((color)0xFFFFFF00)

// Retail's state numbers. An element takes the first of these that its style has:
//   ghosted    GHOSTED, INACTIVE
//   any        the state that a controller set
//   selected   HIGHLIGHTED_PRESSED, HIGHLIGHTED_HOVERED, SELECTED, LOCKED, HIGHLIGHTED
//   any        PRESSED, FOCUSED, HOVERED, UNSELECTED, UNLOCKED, ACTIVE, the style's first_state, NORMAL
enum {
    STATE_NORMAL = 1,
    STATE_HOVERED = 2,
    STATE_PRESSED = 3,
    STATE_FOCUSED = 4,
    STATE_HIGHLIGHTED = 6,
    STATE_HIGHLIGHTED_HOVERED = 7,
    STATE_HIGHLIGHTED_PRESSED = 8,
    STATE_GHOSTED = 13,
    STATE_UNSELECTED = 0x10000016,
    STATE_SELECTED = 0x10000017,
    STATE_UNLOCKED = 0x10000018,
    STATE_LOCKED = 0x10000019,
    STATE_INACTIVE = 0x1000001A,
    STATE_ACTIVE = 0x1000001B,
};

typedef struct {
    uint32_t state;
    look look;
    bool to_children; // in this state, children that are not controls take their states from the element
} state_look;

typedef struct {
    look base;
    const state_look *states; // ends with state 0; may be NULL
    uint32_t first_state;
    bool to_children; // in every state
} style;

#define STATES(...)                                                                                          \
    .states = (const state_look[]) {                                                                         \
        __VA_ARGS__, { 0 }                                                                                   \
    }

// What an element's state is chosen from.
typedef struct {
    uint32_t state;
    bool ghosted, selected, pressed, hovered, focused;
} widget_condition;

// NULL when the base look applies alone. `s` may be NULL.
const state_look *style_state(const style *s, widget_condition c);

// The base look with that state's laid over it. `s` may be NULL.
look style_look(const style *s, widget_condition c);

void style_overlay_look(look *below, const look *above);
