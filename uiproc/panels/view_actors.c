#include "uiproc/panels/view_actors.h"

#include "common/rules/item_use.h"
#include "common/rules/place.h"
#include "uiproc/actors/sight.h"
#include "uiproc/panels/condition.h"
#include "uiproc/panels/item_actions.h"
#include "uiproc/panels/item_drag.h"
#include "uiproc/panels/view_keys.h"
#include "uiproc/panels/view_labels.h"

static const float LONGEST_CLICK = 5; // units that the pointer may move before a press is a drag

struct view_actors {
    actors all;
    view_keys keys;
    view_labels labels;
    uint32_t hovered;

    // What the mouse went down on, until that turns out to be a drag.
    uint32_t pressed_object;
    world_position pressed_ground;
    float dragged;
};

view_actors *view_actors_new(world_view *v) {
    view_actors *a = memory_allocate(1, sizeof *a);
    a->all.view = v;
    return a;
}

void view_actors_free(view_actors *a) {
    if (!a) return;
    actors_free(&a->all);
    view_labels_free(&a->labels);
    free(a);
}

// What cannot be used is walked to.
static void activate(frame *f, const world_object *object) {
    if (!object || !condition_can_act(f)) return;
    if (item_use_caption(f->state, object))
        frame_send(f, command_of(use, .id = object->id));
    else
        frame_send(f, command_of(go, .id = object->id));
}

static void finish_click(const view_actors *a, frame *f) {
    if (a->pressed_object)
        frame_send(f, command_of(select_object, .id = a->pressed_object));
    else if (a->pressed_ground.cell && condition_can_act(f))
        frame_send(f, command_of(go, .place = place_at(a->pressed_ground, 0)));
}

// A double click is on what its first click was on, which may have moved since.
static void run_clicks(view_actors *a, frame *f, const element *viewport, sight_pick picked) {
    point by = widget_dragged_by(viewport);
    a->dragged += hypotf(by.x, by.y);
    if (widget_double_clicked(viewport)) {
        if (a->dragged <= LONGEST_CLICK) activate(f, state_find(f->state, PART_objects, a->pressed_object));
        a->dragged = INFINITY;
    } else if (widget_pressed(viewport)) {
        a->pressed_object = picked.actor ? picked.actor->id : 0;
        a->pressed_ground = picked.ground;
        a->dragged = 0;
    } else if (widget_clicked(viewport) && a->dragged <= LONGEST_CLICK) {
        finish_click(a, f);
    }
}

static void run_pointer(view_actors *a, frame *f, const element *viewport) {
    bool turns_camera = widget_is_held(viewport) && !widget_pressed(viewport) && a->dragged > LONGEST_CLICK;
    bool points = (widget_is_hovered(viewport) && !turns_camera) || item_drag_over(f, viewport);
    sight_pick picked = points ? sight_pick_at(&a->all, frame_pointer(f)) : (sight_pick){0};
    uint32_t hovered = picked.actor ? picked.actor->id : 0;
    if (hovered != a->hovered) frame_wake_at(f, f->now); // for its glow
    a->hovered = hovered;
    if (picked.actor && condition_can_act(f)) item_actions_offer_to(f, viewport, picked.actor->object);
    run_clicks(a, f, viewport, picked);
}

void view_actors_run(view_actors *a, frame *f, element *viewport, element *marks) {
    actors_show(&a->all, &(actors_frame){.state = f->state,
                                         .keys = view_keys_run(&a->keys, f),
                                         .hovered = a->hovered,
                                         .now = f->now,
                                         .least_period = f->unfocused ? UNFOCUSED_FRAME_PERIOD : 0,
                                         .waits = !f->host->paints_in_background,
                                         .memory = f->memory});
    run_pointer(a, f, viewport);
    view_labels_run(&a->labels, f, marks, &a->all, a->hovered);
    frame_wake_at(f, a->all.next_change);
}
