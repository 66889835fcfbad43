// The inside of the dock, which dock.c builds and dock_input.c works.
#pragma once

#include "uiproc/panels/dock.h"
#include "uiproc/panels/dock_plan.h"

// A panel's elements outlast any move, with their focus, scrolling and typed text.
typedef struct {
    element *frame; // holds the panel; NULL while it is closed
    mount mount;
    element *header;       // the panel's own, or one above it
    element *tabs[PANELS]; // in that header, by the panel that each stands for
} docked_panel;

typedef struct {
    element *box, *splitter; // the splitter is before the box; NULL for the first
} dock_cell;

typedef struct {
    dock_cell cell, groups[PANELS];
} dock_column_boxes;

struct dock {
    element *area, *drop_mark;
    element *tab, *header, *column_splitter, *row_splitter; // templates
    docked_panel panels[PANELS];

    dock_plan plan; // ahead of the state while the player drags, and until the state has caught up
    dock_plan built_for;
    dock_shape shape;
    dock_column_boxes columns[PANELS];

    size_t held_tab, focus_tab; // or NO_PANEL
    point held_at;
    bool dragging, resizing;
};

// Carries out what the player has just done with the tabs and the splitters.
void dock_take_input(dock *d, frame *f);
