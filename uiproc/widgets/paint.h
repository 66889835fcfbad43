// Draws the element tree.
#pragma once

#include "uiproc/widgets/element_state.h"

typedef struct {
    draw_list *list;
    font_library *fonts;
    const element *focused; // has `ring` drawn around it; may be NULL
    box_style ring;
} paint_context;

void paint_tree(const paint_context *p, const element *e);
