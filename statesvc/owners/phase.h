// The one place where a session's phase and generation move, by the table of transitions in phase.c.
#pragma once

#include "statesvc/machine.h"

typedef enum {
    ON_LOGIN_STARTED,
    ON_LOGIN_ACCEPTED,
    ON_CHARACTER_LIST,
    ON_CREATION_OPENED,
    ON_CREATION_IMPLIED, // by a request or an answer that no command led to
    ON_CREATION_CLOSED,
    ON_ENTER_REQUESTED,
    ON_ENTER_FAILED,
    ON_PLAYER_ARRIVED,
    ON_WORLD_IMPLIED, // by an event of the world, when the request to enter was not seen
    ON_LOGGED_OFF,
    ON_DISCONNECTED,
} phase_trigger;

// Makes the transition for this trigger. False, with nothing changed, if the present phase has none.
// One that starts a generation has every owner reset.
bool phase_advance(machine *m, phase_trigger trigger);

// Whether the world's events apply: a character is entering or has entered.
static inline bool phase_in_world(const machine *m) { return m->state->connection->phase >= PHASE_ENTERING; }
