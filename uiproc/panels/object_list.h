// A list of objects with one selected, as the nearby and inventory panels both show.
#pragma once

#include "common/rules/surroundings.h"
#include "uiproc/screens/controller/frame.h"

// A zeroed one is ready.
typedef struct {
    arena memory;
    seen_objects objects;
    uint64_t version; // of the state that `objects` was listed from
    size_t selected;  // a position in `objects`, or NO_ROW
} object_list;

void object_list_release(void *list); // fits a controller's `release`

typedef seen_objects object_lister(const app_state *s, arena *memory);

// Lists the objects again if they or the player have changed. Returns the one with `selected_id`, or NULL.
const world_object *object_list_update(frame *f, object_list *list, object_lister *lister,
                                       uint32_t selected_id);

// Fills the list's rows. A click selects an object, and a double click uses it, unless Arwic is watching.
void object_list_run(frame *f, const object_list *list, element *rows);

typedef struct {
    icon icon;
    uint32_t tone;
    const char *verb; // for using it
} object_look;

object_look object_list_look(object_kind kind);
