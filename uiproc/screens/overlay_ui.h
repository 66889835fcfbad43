// The overlay's interface. Like the main one, it has no window, no Vulkan and no bus.
#pragma once

#include "uiproc/screens/ui.h"

typedef struct overlay_ui overlay_ui;

typedef struct {
    const draw_list *list;  // lasts until the next call
    uint32_t width, height; // the pixels that its contents need
    seconds wake_at;        // may be NEVER
    cursor_shape cursor;
    bool gripped; // the mouse holds it by a part that drags the window
} overlay_output;

// It takes its fonts and callbacks from `desc`, and its game data from `main`, which outlives it.
__attribute__((returns_nonnull)) overlay_ui *overlay_ui_new(const ui_desc *desc, ui *main);
void overlay_ui_free(overlay_ui *o); // takes NULL

// The input's width and height are ignored. `on_wayland` has it say what cannot be done there.
overlay_output overlay_ui_run(overlay_ui *o, const ui_input *input, bool on_wayland);

char *overlay_ui_elements(const overlay_ui *o); // as ui_elements
