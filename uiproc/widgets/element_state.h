// The fields of an element. Code outside uiproc/widgets uses element.h and widget.h instead.
#pragma once

#include "common/base/vector.h"
#include "uiproc/draw/input.h"
#include "uiproc/widgets/widget.h"

enum { FLAG_HOVERED = 1, FLAG_HELD = 2, FLAG_FOCUSED = 4 };

enum {
    RESULT_CLICK = 1 << 0,
    RESULT_EDIT = 1 << 1,
    RESULT_SUBMIT = 1 << 2,
    RESULT_OVERFLOW = 1 << 3,
    RESULT_REJECT = 1 << 4,
    RESULT_SLIDE = 1 << 5,
    RESULT_PICK = 1 << 6,
    RESULT_ACTIVATE = 1 << 7,
    RESULT_PRESS = 1 << 8,
    RESULT_SECOND_PRESS = 1 << 9,
};

// What the last input event did to an element.
typedef struct {
    unsigned kinds;
    point at, drag;
    float wheel;
    size_t row;
} input_result;

typedef struct {
    float offset, content, view;
    bool scrolled_back; // the reader has scrolled back from the end
} scroll_state;

typedef struct {
    size_t start, end;
    color ink;
    bool accent;
    char *link;
    uint32_t key;
} text_run;

typedef VECTOR(text_run) text_runs;

// An element's coloured runs, and its cached line breaks and width.
typedef struct {
    text_runs runs;
    VECTOR(text_line) lines;
    const font *wrapped_in;  // the font that `lines` is for; NULL when it is out of date
    float wrapped_at;        // the width that `lines` is for
    size_t wrapped_to;       // how many bytes of the text `lines` covers
    const font *measured_in; // the font that `width` is for; NULL when it is out of date
    float width;
    size_t keep_at_top; // 1 + the offset of the text that the next layout scrolls to the top, or 0
} text_layout;

typedef struct {
    size_t caret, anchor; // byte offsets of its two ends
    bool drags;           // dragging extends it, which it does only after a single click
} selection;

typedef struct {
    float shift; // how far the text is moved left to keep the caret in view
    entry_rules rules;
} entry_state;

typedef struct {
    element *templates;
    size_t count;
    uint8_t *kinds; // each row's template; NULL when all have the first
    float *tops;    // count + 1 of them, beside `kinds`
    float row_height;
    size_t first, end; // the rows that exist
    size_t selected;
    bool must_reveal;
    int heading; // a template, or -1
} list_state;

typedef struct {
    double value, step;
    element *scrolls;           // the element that it is the scrollbar of, or NULL
    float start, travel, thumb; // along its axis
    float grip;                 // where on the thumb it is held
} slider_state;

struct element {
    element_desc desc;
    element *parent, *children, *next, *prev; // as utlist.h links them
    char *text, *tooltip;                     // NULL until set

    bool disabled, selected;
    uint32_t state;
    paint_callback *paint;
    const void *paint_data;

    size_t row; // NO_ROW unless it is one
    uint8_t row_kind;
    unsigned flags;
    input_result result;

    // From the last layout.
    look look;
    const font *font; // NULL when the look names none
    bool shown, ghosted;
    rect box;
    bool box_was_read; // by a controller, since the last layout
    bool was_misread;  // the last layout changed a box that had been read

    scroll_state scroll;
    text_layout text_layout;
    selection selection;
    entry_state entry;
    list_state list;
    slider_state slider;
};

#define EACH_CHILD(child, e) for (element *child = (e)->children; child; child = child->next)

static inline rect rect_inset_by(rect r, insets by) {
    return (rect){r.x + by.left, r.y + by.top, fmaxf(r.w - by.left - by.right, 0),
                  fmaxf(r.h - by.top - by.bottom, 0)};
}

static inline float placement_offset(placement where, float room) {
    return where == PLACE_CENTER ? room / 2 : where == PLACE_END ? room : 0;
}
