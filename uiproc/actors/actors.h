// The player and all that the server has placed, as figures in a view. It has no widgets in it.
#pragma once

#include "proto/bus/state.h"
#include "uiproc/actors/animator.h"
#include "uiproc/actors/models.h"
#include "uiproc/actors/track.h"

typedef struct {
    uint32_t id;
    const world_object *object; // NULL for the player; it lasts as long as the state is unchanged
    bool in_picture;            // as far as the camera's edges go; a wall may still hide it
    view_figure figure;         // its model may be NULL
    double radius, height;      // metres, scaled

    actor_track track;
    animator animation;
    uint64_t digest; // of the looks that its model has; 0 before it has one
    bool may_differ; // from the state's looks

    bool is_hidden; // behind a wall, as of `checked_at`
    seconds checked_at;
} actor;

typedef VECTOR(actor) actor_list;

// Set `view`, and leave the rest zero.
typedef struct {
    world_view *view;
    actor own;
    actor_list others; // by ascending id

    actor_list spare;
    actor_models models;
    uint64_t objects_version, looks_version;
    seconds clock; // of the animations, which stands still between their frames
    seconds started, next_change;
} actors;

void actors_free(actors *all); // before the view is closed

typedef struct {
    const app_state *state;
    held_keys keys; // those that are down in this window, which the state may not show yet
    uint32_t hovered;
    seconds now;
    seconds least_period; // between frames of animation; 0 leaves that to what is in the picture
    bool waits;           // for every model to be made, as a screenshot does
    arena *memory;        // for this frame
} actors_frame;

// After view_begin: moves them all, places the camera and adds those that it sees.
void actors_show(actors *all, const actors_frame *f);

static inline bool actor_is_portal(const actor *a) { return a->object && a->object->kind == OBJECT_PORTAL; }
static inline bool actor_is_a_body(const actor *a) {
    return !a->object || (a->object->kind != OBJECT_THING && a->object->kind != OBJECT_PORTAL);
}

world_position actor_point(const actor *a, double share); // that share of its height above its feet
