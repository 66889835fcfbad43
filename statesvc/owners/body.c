// Owns where the player's body is when Arwic is not moving it: by the server's word, or by the reports of
// another client or a recording.
#include "statesvc/owners/entry.h"
#include "statesvc/owners/phase.h"
#include "statesvc/owners/world.h"

// The server echoes each report, late. Only a teleport or a forced position overrules the client.
static void take_server_position(machine *m, const object_moved_event *moved) {
    const counters *known = &m->state->player->counters;
    bool forced = moved->counters.teleport != known->teleport ||
                  moved->counters.force_position != known->force_position;
    counters now = moved->counters;
    now.server_control = known->server_control;
    STATE_EDIT(m->state, player, next.counters = now);
    if (!forced && m->state->gait->reported != 0) return;
    STATE_EDIT(m->state, gait, next.reported = 0);
    world_move_player(m, moved->place);
}

static void apply(machine *m, const message *entry) {
    if (!phase_in_world(m)) return;
    if (entry->type == EVENT_object_moved && entry->object_moved->id == m->state->player->id)
        take_server_position(m, entry->object_moved);
    else if (entry->type == EVENT_position_sent && !entry_may(m)->take_steps)
        world_move_player(m, entry->position_sent->place);
}

static void reset(machine *m) { state_clear(m->state, PART_gait); }

const owner body_owner = {.apply = apply, .reset = reset};
