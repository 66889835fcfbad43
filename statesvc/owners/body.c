// Owns where the player's body is when Arwic is not moving it: by the server's word, or by the reports of
// another client or a recording.
#include "common/rules/place.h"
#include "common/rules/steering.h"
#include "common/rules/walk_text.h"
#include "statesvc/owners/entry.h"
#include "statesvc/owners/gait.h"
#include "statesvc/owners/phase.h"
#include "statesvc/owners/world.h"

static const double ROUNDING = 0.001; // metres, as a position goes to the server in floats

static bool is_since_last_forced(const machine *m, const counters *given) {
    const counters *known = &m->state->player->counters;
    return given->teleport == known->teleport && given->force_position == known->force_position;
}

// The server echoes each report, late. Only a teleport or a forced position overrules the client.
static void take_server_position(machine *m, const object_moved_event *moved) {
    bool echo = is_since_last_forced(m, &moved->counters) && m->state->gait->reported != 0;
    if (echo) return;
    counters now = moved->counters;
    now.server_control = m->state->player->counters.server_control;
    STATE_EDIT(m->state, player, next.counters = now);
    gait_lose_footing(m);
    world_move_player(m, moved->place);
    // A teleport ends a walk with the key still down, since there was no place to report then.
    if (!walk_is_under_way(m->state)) gait_halt(m);
}

// A report that crossed a teleport on the wire names the place that was left. The counter has 16 bits.
static bool is_before_last_teleport(const machine *m, const counters *given) {
    return (int16_t)(given->teleport - m->state->player->counters.teleport) < 0;
}

// Arwic's own reports come back as events too. In a recording they count only where its steps cannot be taken
// again: it is older than routes, or the geometry is not here.
static void take_reported_position(machine *m, const position_sent_event *report) {
    if (is_before_last_teleport(m, &report->counters)) return;
    if (entry_may(m)->take_steps) {
        bool retraced = m->state->gait->stepped && gait_geometry(m, NULL);
        if (entry_may(m)->real || retraced || !is_since_last_forced(m, &report->counters)) return;
        if (place_distance_3d(&report->place, &m->state->player->place) < ROUNDING) return;
    }
    STATE_EDIT(m->state, gait, next.reported = m->entry->at, next.place = report->place);
    world_move_player(m, report->place);
}

static void take_server_control(machine *m, uint32_t id, const counters *given) {
    const player_state *p = m->state->player;
    if (id == p->id && given->server_control != p->counters.server_control)
        STATE_EDIT(m->state, player, next.counters.server_control = given->server_control);
}

static void turn_as_ordered(machine *m, const turn_ordered_event *order) {
    const player_state *p = m->state->player;
    const world_object *target = world_find_object(m, order->target);
    if (order->id != p->id || !target || !target->place.cell || walk_is_under_way(m->state)) return;
    if (!steering_has_key(&m->state->steering->keys) && place_distance(&p->place, &target->place) > 0)
        gait_face(m, place_direction(&p->place, &target->place));
}

static void apply(machine *m, const message *entry) {
    if (!phase_in_world(m) || (entry_intrudes_on_live(m) && !m->state->connection->relayed)) return;
    switch (entry->type) {
    case EVENT_object_created:
        if (entry->object_created->id == m->state->player->id) gait_lose_footing(m);
        break;
    case EVENT_object_moved:
        if (entry->object_moved->id == m->state->player->id) take_server_position(m, entry->object_moved);
        break;
    case EVENT_position_sent: take_reported_position(m, entry->position_sent); break;
    case EVENT_walk_ordered:
        take_server_control(m, entry->walk_ordered->id, &entry->walk_ordered->counters);
        break;
    case EVENT_turn_ordered:
        take_server_control(m, entry->turn_ordered->id, &entry->turn_ordered->counters);
        turn_as_ordered(m, entry->turn_ordered);
        break;
    case EVENT_motion_set:
        if (!entry->motion_set->autonomous)
            take_server_control(m, entry->motion_set->id, &entry->motion_set->counters);
        break;
    default: break;
    }
}

static void reset(machine *m) { state_clear(m->state, PART_gait); }

const owner body_owner = {.apply = apply, .reset = reset};
