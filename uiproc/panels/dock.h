// Shows the open panels in columns and tabs, and lets the player move, resize and close them.
#pragma once

#include "uiproc/screens/controller/mount.h"

typedef struct dock dock;

// Fills the world screen's WORLD_PANELS. Free the dock before the screen's elements.
__attribute__((returns_nonnull)) dock *dock_new(const frame *f, element *world_root);
void dock_free(dock *d); // takes NULL

// Matches the state, and runs the controllers of the panels that are in front.
void dock_run(dock *d, frame *f);

// Closes the panel if it is in front, and otherwise opens it and brings it there.
void dock_toggle(frame *f, size_t panel);
bool dock_is_in_front(const app_state *s, size_t panel);
