// The nearby panel: what is in sight, on a radar and in a list, and a button to use it.
#include "common/rules/walk_text.h"
#include "uiproc/panels/object_list.h"
#include "uiproc/panels/panel.h"
#include "uiproc/panels/radar.h"

static const char *name_of(const app_state *s, uint32_t id) {
    const world_object *o = state_find(s, PART_objects, id);
    return o ? o->name : "it";
}

static const char *describe_activity(frame *f, size_t in_sight) {
    const app_state *s = f->state;
    if (s->player->activity == ACTIVITY_NONE || walk_is_under_way(s))
        return in_sight ? arena_format(f->memory, "%zu in sight", in_sight) : "";
    return arena_format(f->memory, "%s %s…", s->player->activity == ACTIVITY_GIVING ? "Giving" : "Using",
                        name_of(s, s->player->subject));
}

static void run_use_button(frame *f, element *button, const world_object *selected) {
    widget_set_visible(button, !frame_is_watching(f));
    if (frame_is_watching(f)) return;
    widget_set_enabled(button, selected);
    if (!selected) {
        widget_set_text(button, "Select something to use");
        return;
    }
    widget_set_textf(button, "%s %s", object_list_look(selected->kind).verb, selected->name);
    if (widget_clicked(button) || frame_take_key(f, 'U', 0))
        frame_send(f, command_of(use, .id = selected->id));
}

static void run_go_button(frame *f, element *button, const world_object *selected) {
    widget_set_visible(button, selected && !frame_is_watching(f));
    if (!selected || frame_is_watching(f)) return;
    if (widget_clicked(button) || frame_take_key(f, 'G', 0))
        frame_send(f, command_of(go, .id = selected->id));
}

static void run(frame *f, element *root, void *data) {
    object_list *list = data;
    const world_object *selected = object_list_update(f, list, surroundings_nearby, f->state->view->object);
    object_list_run(f, list, frame_find(f, root, NEARBY_LIST));
    present_empty_state(frame_find(f, root, NEARBY_NONE), !list->objects.count,
                        "Nobody and nothing is in sight.");
    widget_set_text(frame_find(f, root, NEARBY_ACTIVITY), describe_activity(f, list->objects.count));
    uint32_t clicked = radar_run(f, frame_find(f, root, NEARBY_RADAR), list->objects);
    if (clicked) frame_send(f, command_of(select_object, .id = clicked));
    run_use_button(f, frame_find(f, root, NEARBY_USE), selected);
    run_go_button(f, frame_find(f, root, NEARBY_GO), selected);
}

const panel_desc nearby_panel = {
    .controller = {.size = sizeof(object_list), .run = run, .release = object_list_release},
    .title = "Nearby",
    .icon = ICON_PEOPLE,
    .key = 'N',
    IN_THE_MIDDLE,
    .order = 1,
    .height = 60,
};
