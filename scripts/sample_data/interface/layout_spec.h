// Layouts written as tables: a row for each element, with its depth in the tree.
#pragma once

#include "common/dat/layout.h"
#include "scripts/sample_data/interface/assets.h"

enum {
    GROUP = 3,
    BUTTON = DAT_ELEMENT_BUTTON,
    TEXT = DAT_ELEMENT_TEXT,
    LIST = DAT_ELEMENT_LIST,
    BAR = DAT_ELEMENT_SCROLLBAR,
    VIEWPORT = DAT_ELEMENT_VIEWPORT
};

// In place of a type: everything is inherited from this top-level element, in whichever layout has it.
#define INHERITS(id) (0x80000000u | (id))

typedef enum { CENTRE = 1, LEFT, RIGHT, TOP } justification;

typedef enum {
    NORMAL = 1,
    HOVER = 2,
    PRESSED = 3,
    LIT = 6,
    LIT_HOVER = 7,
    LIT_PRESSED = 8,
    DISABLED = 13,
    UNSELECTED = 0x10000016,
    SELECTED,
    UNLOCKED,
    LOCKED,
    INACTIVE,
    ACTIVE,
} state_id;

// Fields that are zero are not written.
typedef struct {
    uint32_t state;
    dat_argb ink;
    variant variant; // of the element's own picture
    dat_id image;
    const char *caption;
} state_style;

typedef enum {
    HIDDEN = 1,
    STORED_GHOSTED = 2, // as retail stores some buttons, whose default state enables them
    EDITABLE = 4,
    ONE_LINE = 8,
    OUTLINED = 16,
    HORIZONTAL = 32,
    PROPORTIONAL = 64,
    HIDES_IDLE = 128,
    OVER_CHILDREN = 256,
    STATE_TO_CHILDREN = 512, // its children take its state
} trait;

// Fields that are zero are not written, so a derived element keeps what its base has.
typedef struct {
    dat_id font;
    justification across, down;
    dat_argb ink, heading_ink;
    trait traits;
    const state_style *states; // ends at state 0
    uint32_t margins[4];       // left, right, top, bottom
} text_style;

typedef struct {
    int depth;
    uint32_t id, type;
    int32_t x, y, width, height; // a derived element with no width keeps its base's size
    uint32_t edges;              // a hex digit each: left, top, right, bottom
    const text_style *style;
    dat_id image;
    const char *caption, *tooltip;
    uint32_t caption_key; // retail's, where it is known
    uint32_t scrollbar, start_arrow, end_arrow, rows[3];
    trait traits;
} element_spec;

typedef struct {
    dat_id id;
    const element_spec *elements; // ends at id 0
} layout_spec;

enum { PAGE_COUNT = 6, SCREEN_LAYOUT_COUNT = 4 };

extern const layout_spec controls_layout;
extern const layout_spec page_layouts[PAGE_COUNT];
extern const layout_spec screen_layouts[SCREEN_LAYOUT_COUNT];
