// Moving by keys, at retail's speeds. statesvc takes these steps, and the view foresees them.
#pragma once

#include "common/world/body.h"
#include "proto/bus/messages.h"

static const seconds STEERING_HOLD = 0.5; // how long one `steer` command lasts

// Metres a second, at a speed of 1.
static const double WALK_SPEED = 3.12, RUN_SPEED = 4, SIDESTEP_SPEED = 1.25;

static inline bool steering_has_key(const held_keys *keys) {
    return keys->forward || keys->sidestep || keys->turn;
}

// The keys that a position report names.
held_keys steering_keys_of(const position_sent_event *report);

// What a character does with those keys down, as the server tells it to others.
motion_in_progress steering_motion(const held_keys *keys, double run_rate);

typedef struct {
    double forward, right; // metres a second
    double turn;           // degrees a second, clockwise
} steering_pace;

steering_pace steering_pace_of(const motion_in_progress *motion);

typedef struct {
    world_move move; // blocked only if the body could not even slide
    double heading;
    seconds taken; // less than was asked if a step, which is at most the body's radius, does not last so long
} steering_step;

// One step. What stops the body at an angle lets it slide on, more slowly.
steering_step steering_advance(world *w, const world_walker *walker, world_stance from, double heading,
                               steering_pace pace, seconds duration);
