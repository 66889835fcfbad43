// The element tree that both skins build. Skins use this header; controllers use widget.h.
#pragma once

#include "uiproc/widgets/icon.h"
#include "uiproc/widgets/style.h"

typedef struct element element;

typedef enum {
    ELEMENT_BOX,      // holds others, or shows a picture or a text
    ELEMENT_BUTTON,   // and toggle: the controller says whether it is selected
    ELEMENT_ENTRY,    // one line of editable text
    ELEMENT_LIST,     // rows made from templates, of which only the visible ones exist
    ELEMENT_SLIDER,   // and scrollbar; its parts are the children with the ids below
    ELEMENT_METER,    // a progress bar
    ELEMENT_VIEWPORT, // takes drags and the wheel, and shows what its controller gives it
} element_kind;

enum { SLIDER_THUMB = 1, SLIDER_TRACK = 4 };

// How an element places its children.
typedef enum {
    FLOW_STACK,    // over one another
    FLOW_ROW,      // left to right
    FLOW_COLUMN,   // top to bottom
    FLOW_ANCHORED, // by their `frame` and `edges`, as the game's layouts do
} element_flow;

// Zero is a good default for every field. Nothing that it points to is copied, except `text`: styles, names
// and captions must outlive the element.
typedef struct {
    element_kind kind;
    uint32_t id;
    const char *name; // shown in listings; may be NULL
    bool hidden;

    const style *style;
    look look; // over the style's
    const char *text, *tooltip;
    icon icon;        // before the text, in its colour
    bool wraps;       // otherwise the text is one line, which ends in an ellipsis if it must
    bool blocks;      // the mouse does not reach what is behind it
    bool modal;       // neither the mouse nor the keyboard reaches what is behind it
    bool clips;       // its children neither show nor take the mouse outside it
    bool skips_focus; // Tab passes it by

    // Within a row, column or stack.
    float width, height;        // 0 is what its contents need; with `grow`, the least
    float grow;                 // its share of the room left over in a row or column
    float max_width;            // 0 is no limit; one that would fill more is centred
    placement align_x, align_y; // in room that it does not fill; the default is to fill it

    // Within an anchored parent. In a row, column or stack, the frame's size stands in for width and height.
    rect frame;
    uint8_t edges[4]; // left, top, right, bottom: retail's anchor modes 0 to 4
    bool fits_text;   // an anchored element grows taller than its frame if a wrapped child needs it

    element_flow flow;
    insets padding; // around its children
    float gap;      // between them
    placement pack; // where a row or column puts children that leave room over

    // Entries. `text` is what it starts with.
    const char *placeholder;
    bool secret;

    // Lists and wrapped texts. The scrollbar is a slider, found from the element and then from its parent.
    uint32_t scrollbar;
    bool follows_end;     // stays scrolled to the end as text is added, as chat does
    float hanging_indent; // of a wrapped text's lines, but for the first of each key's spans
    bool selectable;      // a wrapped text that can be selected and copied

    // Lists with one template.
    uint32_t max_rows;     // its own height is for no more than this many; 0 is no limit
    uint32_t stretch_rows; // they grow to fill it, as if there were at least this many

    // Viewports are dragged sideways, unless they are `vertical` or this.
    bool pans;

    // Sliders. Arrow buttons are moved to the two ends.
    bool vertical;
    bool proportional; // the thumb's length shows how much is in view
    bool auto_hide;    // hidden while there is nothing to scroll
    uint32_t less_button, more_button;

    // Both end with NULL, and the new element owns them. A row's height is its template's.
    element *const *children;
    element *const *templates;
} element_desc;

#define CHILDREN(...)                                                                                        \
    .children = (element *const[]) { __VA_ARGS__, NULL }
#define TEMPLATES(...)                                                                                       \
    .templates = (element *const[]) { __VA_ARGS__, NULL }

// Gives an element its id and, from the constant, its name.
#define AS(constant) .id = (constant), .name = #constant

__attribute__((returns_nonnull)) element *element_new(const element_desc *desc);

// Copies the element and its descendants, without their row templates.
element *element_clone(const element *e);

element *element_detach(element *e); // removes it from its parent, and returns it

// Whether it has states of its own and takes the mouse.
bool element_is_control(const element *e);

// Removes it from its parent and frees it with its descendants. NULL is allowed.
void element_free(element *e);

// Puts `child` last, which is on top. Returns it.
element *element_add(element *parent, element *child);
void element_add_template(element *list, element *row);

// The element's own copy of its description, which may be changed at any time (but for children, templates
// and text). For NULL it is a scratch copy that nothing reads.
__attribute__((returns_nonnull)) element_desc *element_edit(element *e);

// The descendant with this id that is the fewest levels down, or NULL. `container` may be NULL.
element *element_find(element *container, uint32_t id);

// A list's row template, or NULL.
element *element_template(element *list, size_t index);
