// Dragging a carried item from the inventory to anywhere that takes it, in any panel.
#pragma once

#include "uiproc/panels/object_list.h"

// Where the mouse went down in a list. A zeroed one is ready.
typedef struct {
    uint32_t item; // 0 while no row is held
    size_t row;
    point from;
    bool moved; // far enough to be a drag
} item_grip;

// Lets the rows of a list be dragged.
void item_drag_from(frame *f, item_grip *grip, const object_list *list, element *rows);

// The item that is being dragged over `area`, or NULL.
const world_object *item_drag_over(const frame *f, const element *area);

// Marks `area` as the place where it would land, and says what that would do. True when it is let go there.
__attribute__((format(printf, 3, 4))) bool item_drag_offer(frame *f, const element *area, const char *format,
                                                           ...);

// Shows the item at the pointer. The world screen calls it after its panels.
void item_drag_run(frame *f, element *world);
