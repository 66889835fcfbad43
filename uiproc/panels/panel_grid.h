// Shows the panels that are open, each in its column and row.
#pragma once

#include "uiproc/screens/controller/mount.h"

typedef struct panel_grid panel_grid;

// Fills `area`, a row, with the grid's columns. Free the grid before the area.
__attribute__((returns_nonnull)) panel_grid *panel_grid_new(element *area);
void panel_grid_free(panel_grid *grid); // takes NULL

// Opens, closes and moves panels to match the state, and runs their controllers.
void panel_grid_run(panel_grid *grid, frame *f);
