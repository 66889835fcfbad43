// LayoutDescs: the game's screens, as trees of elements that inherit from one another.
#pragma once

#include "common/dat/property.h"

enum {
    DAT_ELEMENT_DERIVED = 0, // takes its type from its base
    DAT_ELEMENT_BUTTON = 1,
    DAT_ELEMENT_LIST = 5,
    DAT_ELEMENT_SCROLLBAR = 11, // and slider
    DAT_ELEMENT_TEXT = 12,
    DAT_ELEMENT_VIEWPORT = 13,
};

// The properties that Arwic acts on.
enum {
    DAT_UI_JUSTIFY_X = 0x14,
    DAT_UI_JUSTIFY_Y = 0x15,
    DAT_UI_EDITABLE = 0x16,
    DAT_UI_TEXT = 0x17,
    DAT_UI_FONTS = 0x1A,
    DAT_UI_COLORS = 0x1B,
    DAT_UI_TAGGED_COLORS = 0x1D,
    DAT_UI_ONE_LINE = 0x20,
    DAT_UI_OUTLINED = 0x21,
    DAT_UI_OUTLINE_COLOR = 0x22,
    DAT_UI_MARGIN_LEFT = 0x23,
    DAT_UI_MARGIN_RIGHT = 0x24,
    DAT_UI_MARGIN_TOP = 0x25,
    DAT_UI_MARGIN_BOTTOM = 0x26,
    DAT_UI_HIDDEN = 0x3B,
    DAT_UI_TOOLTIP = 0x49,
    DAT_UI_ROW_ELEMENT = 0x62,
    DAT_UI_ROW_LAYOUT = 0x63,
    DAT_UI_ROW_TEMPLATES = 0x64,
    DAT_UI_SCROLLBAR = 0x72,
    DAT_UI_START_ARROW = 0x77, // "increment", which retail moves to the top or left (0x00470AA0)
    DAT_UI_END_ARROW = 0x78,
    DAT_UI_HIDES_IDLE = 0x79,
    DAT_UI_HORIZONTAL = 0x7B,
    DAT_UI_PROPORTIONAL = 0x82,
};

enum { DAT_MEDIA_ANIMATION = 3, DAT_MEDIA_IMAGE = 5 };

// Of any other kind of media, only the type is kept.
typedef struct {
    uint32_t type;
    dat_id image; // for an animation, its first frame; 0 removes the inherited picture
} dat_media;

typedef struct {
    uint32_t id;
    bool pass_to_children;
    dat_properties properties; // inherited ones first
    DAT_LIST(dat_media) media; // likewise
} dat_state;

// Along one axis, within the parent. The edge modes say how each end follows a parent that changes size.
typedef struct {
    int32_t start, length;
    uint32_t start_edge, end_edge;
} dat_extent;

typedef struct dat_element dat_element;
typedef DAT_LIST(dat_element) dat_elements; // in reading order

struct dat_element {
    uint32_t id, type, read_order, default_state;
    dat_id layout; // the file that it is in
    uint32_t base_element;
    dat_id base_layout;
    uint32_t stored; // which of the positions and sizes its file gives; the rest are inherited, or 0
    dat_extent x, y;
    int32_t z; // siblings are drawn from the highest level down, and within a level in reading order
    dat_state base_state;
    DAT_LIST(dat_state) states; // by ascending id; the current one overrides the base state
    dat_elements children;
    uint32_t tree_size, tree_depth; // once resolved; both count the element itself
};

typedef struct {
    uint32_t width, height;
    dat_elements roots;
} dat_layout;

enum { DAT_MAX_TREE_SIZE = 20000, DAT_MAX_TREE_DEPTH = 32 };

// As stored, before inheritance.
const dat_layout *dat_get_layout(dat_set *set, dat_id id, failure *why);

// A top-level element, with all that it inherits. A descendant whose base is missing or circular is left out.
const dat_element *dat_get_element(dat_set *set, dat_id layout, uint32_t id, failure *why);

// The descendant with this id that is the fewest levels down, or NULL. `container` may be NULL.
const dat_element *dat_element_find(const dat_element *container, uint32_t id);

// The templates that a list makes its rows from.
size_t dat_row_template_count(const dat_element *list);
const dat_element *dat_get_row_template(dat_set *set, const dat_element *list, size_t index, failure *why);

// Where an element goes when its parent's length changes.
dat_extent dat_anchor(dat_extent extent, int32_t old_parent, int32_t new_parent);
