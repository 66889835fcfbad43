// The player's legal steps, and what the server is told of them. Whatever moves the character does it here.
#pragma once

#include "common/world/body.h"
#include "statesvc/machine.h"

// The session's geometry, or NULL with the cause.
world *gait_geometry(machine *m, failure *why);

double gait_speed(const app_state *s); // metres a second

// Sets the body on the floor where the server last put it, unless it has been since. Steps need that.
bool gait_find_footing(machine *m, failure *why);
static inline bool gait_has_footing(const app_state *s) { return s->gait->floor.z != 0; }

// Whether the character can be moved now. It has then found its footing, except perhaps in a recording.
bool gait_can_set_out(machine *m, failure *why);

// The server has moved the body, which must find its footing again.
void gait_lose_footing(machine *m);

double gait_longest_step(machine *m); // metres; it needs the geometry

typedef struct {
    const char *cause;            // why the step was not taken, in words that end a sentence; NULL if it was
    const world_object *obstacle; // the object in the way, if it is one
    bool hopeless;                // the geometry is missing or damaged
} gait_outcome;

// Sweeps the body over one step, and takes the step if nothing stops it. Any portal but `entered` does.
// Reports the new position when retail would: on a new cell or floor, and each second.
gait_outcome gait_step(machine *m, double east, double north, uint32_t entered);

// One step with these keys down, whose time is taken off `duration`. It slides along what is in the way,
// enters portals, and has a cause only when it is hopeless. It also reports before a curve would cut a
// corner.
gait_outcome gait_steer(machine *m, const held_keys *keys, seconds *duration);

void gait_face(machine *m, double heading); // degrees clockwise from north; nothing is reported

void gait_report(machine *m);                       // the position alone, unless the server has just that
void gait_press_run(machine *m);                    // or, if the key is down already, gait_report
void gait_press(machine *m, const held_keys *keys); // at least one
void gait_halt(machine *m);         // releases the key if it is down, and reports where the body has stopped
void gait_cancel_order(machine *m); // tells the server that no key is down, which ends its wait for a walk
