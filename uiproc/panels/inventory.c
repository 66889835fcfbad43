// The inventory panel: what is carried, and buttons to use it or give it away.
#include "uiproc/panels/object_list.h"
#include "uiproc/panels/panel.h"

// The selected nearby object, or NULL.
static const world_object *receiver_of(const app_state *s) {
    const world_object *o = s->view->object ? state_find(s, PART_objects, s->view->object) : NULL;
    return o && o->place.cell && !o->container && !o->wielder ? o : NULL;
}

static void run_use_button(frame *f, element *button, const world_object *item) {
    widget_set_enabled(button, item);
    widget_set_tooltip(button, item ? arena_format(f->memory, "Use %s", item->name) : "Select an item first");
    if (item && widget_clicked(button)) frame_send(f, command_of(use, .id = item->id));
}

static void run_give_button(frame *f, element *button, const world_object *item) {
    const world_object *receiver = receiver_of(f->state);
    widget_set_enabled(button, item && receiver);
    if (!item || !receiver) {
        widget_set_tooltip(button, "Select an item, and someone nearby to give it to");
        return;
    }
    widget_set_tooltip(button, arena_format(f->memory, "Give %s to %s (G)", item->name, receiver->name));
    if (widget_clicked(button) || frame_take_key(f, 'G', 0))
        frame_send(f, command_of(give, .item = item->id, .receiver = receiver->id));
}

static void run(frame *f, element *root, void *data) {
    object_list *list = data;
    const world_object *item = object_list_update(f, list, surroundings_carried, f->state->view->item);
    object_list_run(f, list, frame_find(f, root, INVENTORY_LIST));
    present_empty_state(frame_find(f, root, INVENTORY_NONE), !list->objects.count, "You carry nothing.");
    element *buttons = frame_find(f, root, INVENTORY_BUTTONS);
    widget_set_visible(buttons, !frame_is_watching(f));
    if (frame_is_watching(f)) return;
    run_use_button(f, frame_find(f, buttons, INVENTORY_USE), item);
    run_give_button(f, frame_find(f, buttons, INVENTORY_GIVE), item);
}

const panel_desc inventory_panel = {
    .controller = {.size = sizeof(object_list), .run = run, .release = object_list_release},
    .title = "Inventory",
    .icon = ICON_BAG,
    .key = 'I',
    AT_THE_LEFT,
    .order = 2,
    .height = 50,
};
