// Where every panel is: the state's arrangement over the panels' usual places, and the player's changes to
// it.
#pragma once

#include "uiproc/panels/panel.h"

enum {
#define DECLARE_SCREEN(...)
#define DECLARE_PANEL(NAME, ...) PANEL_INDEX_##NAME,
#include "uiproc/skin/ids/screens.def"
    PANELS
};

enum { NO_PANEL = PANELS };

typedef struct {
    const char *name;
    screen_kind screen;
    const panel_desc *desc;
} registered_panel;

extern const registered_panel DOCK_REGISTRY[PANELS];

// In the registry's order. No number in it is 0, but `raised`.
typedef struct {
    panel_placement panels[PANELS];
} dock_plan;

dock_plan dock_plan_of(const app_state *s);

// A group is some panels that are tabs of one another, and is known by any of them.
bool dock_plan_same_group(const dock_plan *plan, size_t a, size_t b);
size_t dock_plan_tab_count(const dock_plan *plan, size_t group); // of open ones

typedef struct {
    size_t front; // the panel that shows
    float height; // its share
} dock_group;

typedef struct {
    dock_group groups[PANELS];
    size_t count;
    float width; // its share
    float least_width;
} dock_column;

// The open panels, from the left and from the top.
typedef struct {
    dock_column columns[PANELS];
    size_t count;
} dock_shape;

// Widens each column that would get less than its least width of `room`, at the others' cost.
void dock_shape_fit(dock_shape *shape, float room);

dock_shape dock_plan_shape(const dock_plan *plan);

typedef enum { DOCK_AS_TAB, DOCK_ABOVE, DOCK_BELOW, DOCK_LEFT, DOCK_RIGHT } dock_side;

// Puts a panel into another's group, above or below that, or in a new column beside it. False, with no
// change, if it is there already or there would be more than four columns, or four groups in one.
bool dock_plan_move(dock_plan *plan, size_t panel, size_t beside, dock_side side);

// One step by the keyboard: a tab leaves its group on that side, and a panel on its own joins its neighbour.
bool dock_plan_step(dock_plan *plan, size_t panel, dock_side side);

void dock_plan_set_width(dock_plan *plan, size_t panel, float width);   // of its whole column
void dock_plan_set_height(dock_plan *plan, size_t panel, float height); // of its whole group
