// Gives each element its box.
#pragma once

#include "uiproc/widgets/element_state.h"

// Resolves styles and places the whole tree. False if a list needs rows that its controller has yet to fill,
// or a box that a controller has read has changed.
bool layout_tree(element *root, rect area, font_library *fonts, bool focus_shown);
void layout_place(element *e, rect box);
point layout_size(element *e); // the size that its contents need
