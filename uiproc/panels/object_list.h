// Objects as the panels show them: their icons, and a list with one selected.
#pragma once

#include "common/rules/inventory.h"
#include "common/rules/surroundings.h"
#include "uiproc/screens/controller/frame.h"

typedef struct {
    icon icon;
    uint32_t tone;
} object_look;

object_look object_list_look(object_kind kind);

// Shows the game's icon over its underlay and under its overlay, or else a plain one. Call it on every run.
void object_list_show_icon(frame *f, element *picture, const world_object *object);

// "Food" or "Healing kit".
const char *object_list_category(frame *f, const world_object *object);

// A zeroed one is ready.
typedef struct {
    arena memory;
    item_list objects;
    uint64_t version; // of the state that `objects` was listed from
    size_t selected;  // a position in `objects`, or NO_ROW
} object_list;

void object_list_release(void *list); // fits a controller's `release`

// True if the objects were listed from another version. The caller then lists them again, in `memory`.
bool object_list_expire(const frame *f, object_list *list, uint64_t version);

// Fills in each row's icon and name. A click selects an object, and a double click or Enter uses it. While an
// item waits for its target, a click or Enter names that. Returns the selected object if it is listed.
const world_object *object_list_run(frame *f, object_list *list, element *rows, uint32_t selected_id);

static inline const world_object *object_list_at(const object_list *list, const element *row) {
    return list->objects.items[widget_row_index(row)];
}

// Runs the panel's OBJECT_EXAMINE button, whose key works while `rows` has the focus. `object` may be NULL.
void object_list_run_examine(frame *f, element *root, const element *rows, const world_object *object);
