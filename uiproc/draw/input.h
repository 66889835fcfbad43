// What the player does, as the window reports it. Positions are logical units.
#pragma once

#include "uiproc/draw/geometry.h"

typedef enum {
    INPUT_MOUSE_MOVE,
    INPUT_MOUSE_DOWN,
    INPUT_MOUSE_UP,
    INPUT_MOUSE_LEAVE, // the pointer left the window
    INPUT_WHEEL,
    INPUT_KEY,  // pressed or repeating
    INPUT_TEXT, // one character was typed
    INPUT_BLUR, // the window lost the keyboard
} input_kind;

typedef enum { MOUSE_LEFT, MOUSE_RIGHT, MOUSE_MIDDLE } mouse_button;

// Letters, digits and punctuation are their ASCII codes in the player's layout, letters in upper case.
typedef enum {
    KEY_NONE,
    KEY_SPACE = ' ',
    KEY_ENTER = 256, // the keypad's too
    KEY_ESCAPE,
    KEY_TAB,
    KEY_BACKSPACE,
    KEY_DELETE,
    KEY_INSERT,
    KEY_LEFT,
    KEY_RIGHT,
    KEY_UP,
    KEY_DOWN,
    KEY_HOME,
    KEY_END,
    KEY_PAGE_UP,
    KEY_PAGE_DOWN,
    KEY_F1, // and KEY_F1 + 11 is F12
} input_key;

enum { MODIFIER_SHIFT = 1, MODIFIER_CONTROL = 2, MODIFIER_ALT = 4 };

typedef struct {
    input_kind kind;
    point at;            // the pointer, in every event
    unsigned modifiers;  // in every event
    mouse_button button; // MOUSE_DOWN, MOUSE_UP
    int clicks;          // MOUSE_DOWN: 2 for a double click, 3 for a triple
    point wheel;         // WHEEL: notches, with y positive away from the player
    int key;             // KEY: an input_key or an ASCII code
    bool repeat;         // KEY
    int position;        // KEY: the letter in that place on a US keyboard, if any
    uint32_t character;  // TEXT: a code point
} input_event;

// The keys that are down.
typedef struct {
    uint32_t letters; // a bit for each position, from A
    bool shift;
} input_keys_down;

static inline uint32_t input_letter_bit(int position) {
    return position >= 'A' && position <= 'Z' ? 1u << (position - 'A') : 0;
}

typedef struct {
    void *user;
    const char *(*get)(void *user); // UTF-8 that lasts until the next call; "" when there is none
    void (*set)(void *user, const char *text);
} input_clipboard;

typedef enum {
    CURSOR_ARROW,
    CURSOR_HAND,
    CURSOR_TEXT,
    CURSOR_DRAG,
    CURSOR_DRAG_DOWN,
    CURSOR_SHAPES
} cursor_shape;
