// An element's insides, and what the files of this folder ask of one another.
#pragma once

#include "uiproc/draw/input.h"
#include "uiproc/widgets/widget.h"

enum { MARK_HOVERED = 1, MARK_HELD = 2, MARK_FOCUSED = 4 };

enum {
    HAPPENED_CLICK = 1 << 0,
    HAPPENED_EDIT = 1 << 1,
    HAPPENED_SUBMIT = 1 << 2,
    HAPPENED_OVERFLOW = 1 << 3,
    HAPPENED_REJECT = 1 << 4,
    HAPPENED_SLIDE = 1 << 5,
    HAPPENED_PICK = 1 << 6,
    HAPPENED_ACTIVATE = 1 << 7,
};

// What the last input event did to an element.
typedef struct {
    unsigned kinds;
    point at;
    float drag, wheel;
    size_t row;
} happenings;

typedef struct {
    float offset, content, view;
    bool left_end; // the reader has scrolled back from the end
} scrolling;

typedef struct {
    size_t start, end;
    color ink;
    bool accent;
    char *link;
    uint32_t key;
} text_run;

typedef struct {
    text_run *runs;
    size_t run_count;
    text_line *lines;
    size_t line_count, line_capacity;
    const font *wrapped_in; // NULL when `lines` is out of date
    float wrapped_at;
    size_t wrapped_to;       // how much of the text `lines` covers
    const font *measured_in; // likewise for `width`
    float width;
    size_t keep_at_top; // one more than the offset of the text to keep there, or 0
} prose;

typedef struct {
    size_t caret, anchor; // it lies between them
    bool drags;           // the press that is held was a single click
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
    element *scrolls;           // what it is the scrollbar of
    float start, travel, thumb; // along its axis
    float grip;                 // where on the thumb it is held
} slider_state;

struct element {
    element_desc desc;
    element *parent, *children, *next, *prev; // as utlist.h links them
    char *text, *tooltip;                     // NULL until set

    bool disabled, selected;
    uint32_t state;
    painter *paint;
    const void *paint_data;

    size_t row; // NO_ROW unless it is one
    uint8_t row_kind;
    unsigned marks;
    happenings happened;

    // From the last layout.
    look look;
    const font *font; // NULL when the look names none
    bool shown, ghosted;
    rect box;

    scrolling scroll;
    prose prose;
    selection selection;
    entry_state entry;
    list_state list;
    slider_state slider;
};

#define EACH_CHILD(child, e) for (element *child = (e)->children; child; child = child->next)

static inline rect rect_less(rect r, insets by) {
    return (rect){r.x + by.left, r.y + by.top, fmaxf(r.w - by.left - by.right, 0),
                  fmaxf(r.h - by.top - by.bottom, 0)};
}

static inline float aligned(placement where, float room) {
    return where == PLACE_CENTER ? room / 2 : where == PLACE_END ? room : 0;
}

// element.c
element *element_clone(const element *e);
element *element_take(element *e);         // from its parent
bool element_is_control(const element *e); // has states of its own, and takes the mouse

// focus.c
element *focus_scope(element *root); // the topmost modal element, or the root
element *focused_in(element *scope);
void focus_on(element *scope, element *e); // NULL for nothing
bool can_focus(const element *e);
void focus_step(element *scope, bool back);
bool focus_toward(element *scope, point direction);

// layout.c. False if a list needs rows that its controller has yet to fill.
bool layout_tree(element *root, rect area, font_library *fonts, bool focus_shown);
void layout_place(element *e, rect box);
point layout_size(element *e);

// scroll.c
void scroll_to(element *e, float offset);
bool can_scroll(const element *e);
element *scroll_settle(element *e, float content, float view); // returns its scrollbar, or NULL

// passages.c
void prose_replace(element *e, char *text); // takes the text, and drops the runs
void prose_free(prose *p);
size_t prose_run_at(const prose *p, size_t offset); // the first run that ends after it, or the count

// prose.c
rect prose_area(const element *e);
void prose_paint_icon(draw_list *list, const element *e, float text_left, color ink);
float prose_width(element *e);
float prose_height(element *e, float width);
void prose_place(element *e);
void prose_paint(draw_list *list, const element *e);
size_t prose_offset_at(const element *e, point at); // the nearest
const char *prose_link_at(const element *e, point at);
bool prose_is_cut(element *e);

// selection.c
bool can_select(const element *e);
size_t selection_start(const element *e);
size_t selection_end(const element *e);
void select_all(element *e);
color selection_color(const element *e);
size_t selection_word_beside(const element *e, size_t at, bool back);
void selection_press(element *e, const input_event *event);
void selection_drag(element *e, point at);
void selection_copy(const element *e, const input_clipboard *clipboard);
bool selection_key(element *e, const input_event *event, const input_clipboard *clipboard);

// entry.c
const char *entry_display(const element *e, arena *memory);
size_t entry_offset_at(const element *e, point at);
bool entry_key(element *e, const input_event *event, const input_clipboard *clipboard);
void entry_place(element *e);
void entry_paint(draw_list *list, const element *e);

// list.c
float list_natural_height(const element *list);
void list_place(element *e);
bool list_has_its_rows(const element *e);
void list_pick(element *list, size_t index, bool activate);
bool list_key(element *list, int key);

// slider.c
void slider_place_parts(element *e);
void slider_press(element *e, point at);
void slider_drag(element *e, point at);
void slider_nudge(element *e, float steps);
bool slider_key(element *e, int key);

// paint.c
typedef struct {
    draw_list *list;
    font_library *fonts;
    const element *focused; // has `ring` drawn around it; may be NULL
    box_style ring;
} painting;

void paint_tree(const painting *p, const element *e);
