// Where a body is shown between the places that it is told to be at. It goes on at its known pace, by legal
// steps, and makes up for a wrong guess over a moment and not in a jump.
#pragma once

#include "common/rules/steering.h"

typedef struct {
    place place;
    seconds at;         // when the body was there; 0 for as soon as it is first given
    steering_pace pace; // from then on
    seconds horizon;    // how long that pace is trusted without a new place
    seconds easing;     // the least time that a correction takes
} track_news;

// A zeroed track starts at the first place that it is given.
typedef struct {
    world_position position; // as shown
    double heading;
    steering_pace pace; // likewise

    place told;
    world_stance guess;
    double guessed_heading;
    bool has_footing, has_strayed, is_driven;
    seconds time, driven_until, rested_since;
    world_vec error; // from the guess to what is shown
    double heading_error;
    seconds error_left;
} actor_track;

// With no `walker` the body only eases from place to place.
void track_update(actor_track *t, const track_news *news, world *w, const world_walker *walker, seconds now);

bool track_is_moving(const actor_track *t);
