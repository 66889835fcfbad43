// Owns the character's movement by keys. A client must keep saying that they are down, so the character stops
// by itself when that client dies.
#include "common/rules/steering.h"

#include "common/rules/walk_text.h"
#include "statesvc/owners/dialog.h"
#include "statesvc/owners/gait.h"
#include "statesvc/owners/require.h"

static const seconds STEP_PERIOD = 1.0 / 30;  // ACE keeps only the last position that comes within a frame
static const seconds LONGEST_CATCH_UP = 0.25; // after a stall, the time beyond this is lost

static bool is_steered(const app_state *s) { return steering_has_key(&s->steering->keys); }

static void stop(machine *m) {
    state_clear(m->state, PART_steering);
    gait_halt(m);
}

// Moves the character up to the present. No time is carried past a report, so no two reports are farther
// apart than the time between them allows.
static void catch_up(machine *m) {
    const app_state *s = m->state;
    if (walk_is_under_way(s)) { // which has taken over the keys
        state_clear(m->state, PART_steering);
        return;
    }
    if (!gait_has_footing(s) || s->danger->dead) {
        stop(m);
        return;
    }
    seconds now = m->entry->at;
    seconds left = fmin(fmin(now, s->steering->expires) - s->steering->stepped, LONGEST_CATCH_UP);
    while (left > 0 && s->gait->reported != now) {
        gait_outcome step = gait_steer(m, &s->steering->keys, &left);
        if (!step.cause) continue;
        dialog_raise_toast(m, true, "You cannot go on: %s.", step.cause);
        stop(m);
        return;
    }
    STATE_EDIT(m->state, steering, next.stepped = now);
}

static bool is_a_way(int32_t way) { return way >= -1 && way <= 1; }

// Keys that have been down all along wait quietly for whatever holds the character up.
static bool may_start(machine *m, bool repeat) {
    const app_state *s = m->state;
    failure why;
    if (repeat) {
        bool is_free = !walk_is_under_way(s) && !s->danger->dead && s->connection->pending == PENDING_NONE;
        return is_free && s->connection->phase == PHASE_WORLD && entry_may(m)->ask &&
               gait_can_set_out(m, &why);
    }
    if (!require_phase(m, PHASE_WORLD) || !require_no_pending(m) || !require_server(m) || !require_alive(m))
        return false;
    return gait_can_set_out(m, &why) || entry_refuse(m, REFUSAL_UNREACHABLE, "you cannot move: %s", why.text);
}

static void steer(machine *m, const steer_command *given) {
    const held_keys *keys = &given->keys;
    if (!is_a_way(keys->forward) || !is_a_way(keys->sidestep) || !is_a_way(keys->turn)) {
        entry_refuse(m, REFUSAL_INVALID, "forward, sidestep and turn are each 1, 0 or -1");
        return;
    }
    if (steering_has_key(keys) && !require_own_client(m)) return;
    seconds expires = m->entry->at + STEERING_HOLD;
    if (is_steered(m->state) && record_equal(held_keys_schema(), keys, &m->state->steering->keys)) {
        STATE_EDIT(m->state, steering, next.expires = expires);
        return;
    }
    if (is_steered(m->state)) catch_up(m);
    if (!steering_has_key(keys)) {
        if (is_steered(m->state)) stop(m);
    } else if (may_start(m, given->repeat) && gait_has_footing(m->state)) {
        state_set(m->state, PART_steering,
                  &(steering_state){.keys = *keys, .stepped = m->entry->at, .expires = expires});
        gait_press(m, keys);
    }
}

static seconds timeout(const app_state *s) {
    return is_steered(s) ? fmin(s->steering->stepped + STEP_PERIOD, s->steering->expires) : NEVER;
}

static bool must_stop(const message *entry) {
    return entry->type == COMMAND_logoff || entry->type == COMMAND_logout ||
           (entry->type == COMMAND_stop_walking && !entry->stop_walking->number);
}

static void go_on(machine *m, const message *entry) {
    bool due = entry->type == EVENT_tick && entry->at >= timeout(m->state);
    if (!due && !must_stop(entry) && !entry_acts_in_the_game(m)) return;
    catch_up(m);
    if (!is_steered(m->state)) return;
    if (must_stop(entry) || entry->at >= m->state->steering->expires)
        stop(m);
    else if (!due)
        gait_report(m); // so that the server judges the action from where the character is
}

static void apply(machine *m, const message *entry) {
    if (entry_intrudes_on_live(m)) return;
    if (entry->type == COMMAND_steer)
        steer(m, entry->steer);
    else if (is_steered(m->state) && entry->type == EVENT_teleported)
        state_clear(m->state,
                    PART_steering); // there is no place to report; body.c releases the keys on arrival
    else if (is_steered(m->state))
        go_on(m, entry);
}

static void reset(machine *m) { state_clear(m->state, PART_steering); }

const owner steering_owner = {.apply = apply, .reset = reset, .timeout = timeout};
