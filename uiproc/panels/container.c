// The panel of the open chest or corpse.
#include "common/base/text.h"
#include "common/rules/item_text.h"
#include "proto/bus/codes.h"
#include "uiproc/panels/condition.h"
#include "uiproc/panels/item_drag.h"
#include "uiproc/panels/panel.h"
#include "uiproc/panels/passing_panel.h"

typedef struct {
    object_list list;
    seconds opened_at;
} container_data;

static const world_object NO_CHEST = {.name = ""};

static void dismiss(frame *f) {
    if (condition_can_act(f)) frame_send(f, command_of(close_container, 0));
}

static void run_buttons(frame *f, element *buttons, const element *rows, const world_object *selected,
                        size_t count) {
    element *take = frame_find(f, buttons, CONTAINER_TAKE),
            *take_all = frame_find(f, buttons, CONTAINER_TAKE_ALL);
    widget_set_enabled(take, selected);
    widget_set_enabled(take_all, count);
    if (selected && widget_clicked(take)) frame_send(f, command_of(take, .id = selected->id));
    if (count && present_pressed(f, take_all, 'T', 0)) frame_send(f, command_of(take, .id = 0));
    object_list_run_examine(f, buttons, rows, selected);
}

static void take_dragged_item(frame *f, const element *root, const world_object *chest) {
    const world_object *item = item_drag_over(f, root);
    if (!item || inventory_needs_pack_slot(item) || chest->description & OBJECT_DESCRIPTION_CORPSE) return;
    if (item_drag_offer(f, root, "Leave in %s", chest->name))
        frame_send(f, command_of(move_item, .id = item->id, .container = chest->id));
}

static void run(frame *f, element *root, void *data) {
    container_data *self = data;
    const app_state *s = f->state;
    const world_object *chest = state_find(s, PART_objects, s->container->id);
    if (!chest) chest = &NO_CHEST;
    element *rows = frame_find(f, root, CONTAINER_LIST), *buttons = frame_find(f, root, CONTAINER_BUTTONS);
    if (object_list_expire(f, &self->list, inventory_version(s)))
        self->list.objects = inventory_contents(s, s->container->id, &self->list.memory);
    size_t count = self->list.objects.count;
    object_list_show_icon(f, frame_find(f, frame_find(f, root, OBJECT_TITLE), ITEM_ICON), chest);
    widget_set_text(frame_find(f, root, CONTAINER_NAME), chest->name);
    widget_set_text(frame_find(f, root, CONTAINER_COUNT), present_count(f, count, "item"));
    present_empty_state(frame_find(f, root, CONTAINER_NONE), !count, "It is empty.");

    const world_object *selected = object_list_run(f, &self->list, rows, s->view->object);
    EACH_ROW(row, rows) {
        const world_object *item = object_list_at(&self->list, row);
        widget_set_text(frame_find(f, row, ITEM_NOTE),
                        item->stack > 1 ? arena_format(f->memory, "×%s", text_grouped(f->memory, item->stack))
                                        : "");
    }
    widget_set_visible(buttons, condition_can_act(f));
    widget_set_visible(frame_find(f, root, PANEL_CLOSE), condition_can_act(f));
    if (condition_can_act(f)) run_buttons(f, buttons, rows, selected, count);
    take_dragged_item(f, root, chest);
    if (passing_panel_run(f, s->container->opened_at, &self->opened_at, rows)) dismiss(f);
}

static void release(void *data) { object_list_release(&((container_data *)data)->list); }

static seconds opened_at(const app_state *s) { return s->container->opened_at; }

const panel_desc container_panel = {
    .controller = {.size = sizeof(container_data), .run = run, .release = release},
    .title = "Contents",
    .icon = ICON_CRATE,
    AT_THE_RIGHT,
    .opened_at = opened_at,
    .dismiss = dismiss,
};
