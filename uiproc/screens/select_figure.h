// The highlighted character on character select, as it looked when Arwic last saw it.
#pragma once

#include "uiproc/screens/figure_viewport.h"

// A zeroed one is ready.
typedef struct {
    object_looks seen; // with no Setup if it never was
    appearance body;
    turntable table;
    arena memory;
} select_figure;

void select_figure_run(select_figure *self, frame *f, element *root, uint32_t character_id); // 0 for none
void select_figure_free(select_figure *self);
