// Owns the walk: it asks for a route, follows it, and decides what to do when the way or the target changes.
#include "statesvc/owners/walk.h"

#include "common/rules/obstacles.h"
#include "common/rules/place.h"
#include "common/rules/steering.h"
#include "statesvc/owners/dialog.h"
#include "statesvc/owners/gait.h"
#include "statesvc/owners/phase.h"
#include "statesvc/owners/reach.h"
#include "statesvc/owners/require.h"
#include "statesvc/owners/walk_door.h"
#include "statesvc/owners/walk_goal.h"
#include "statesvc/owners/walk_route.h"
#include "statesvc/owners/walk_steps.h"
#include "statesvc/owners/world.h"

enum { MOST_SETBACKS = 5 };
static const seconds PLANNING_WAIT = 30;
static const seconds KEY_LINGER = 0.1; // a new route that comes this soon is taken without stopping
static const double STRAY_METRES = 1.5, STRAY_SHARE = 0.25; // how far a target may move before a new route
static const double SETBACK_RANGE = 10, REACH_MARGIN = 0.1, SAME_SPOT = 0.5, CLOSER = 0.15;

bool walk_is_within_reach(machine *m, uint32_t object) {
    const world_object *target = reach_target(m, object);
    return !target || reach_gap(m, target) <= reach_use_radius(target);
}

const char *walk_order_failure(const app_state *s) {
    return s->walk->ordered && !walk_is_under_way(s) && s->walk->error[0] ? s->walk->error : NULL;
}

// Ending.

static void end(machine *m, walk_status status, const char *reason) {
    const walk_state *walk = m->state->walk;
    state_set(m->state, PART_walk,
              &(walk_state){.number = walk->number,
                            .status = status,
                            .error = reason,
                            .goal = walk->goal,
                            .arrived = status == WALK_ARRIVED,
                            .ordered = walk->ordered});
    walk_route_drop(m);
}

static void arrive(machine *m) {
    const world_object *target = world_find_object(m, m->state->walk->target);
    const place *here = &m->state->player->place;
    if (target && place_distance(here, &target->place) > 0)
        gait_face(m, place_direction(here, &target->place));
    gait_halt(m);
    end(m, WALK_ARRIVED, "");
}

static void abandon(machine *m, walk_status status, const char *reason) {
    if (m->state->walk->ordered && !m->state->walk->muted)
        gait_cancel_order(m);
    else
        gait_halt(m);
    end(m, status, reason);
}

void walk_stop(machine *m, const char *format, ...) {
    if (!walk_is_under_way(m->state) || entry_intrudes_on_live(m)) return;
    const char *reason = FORMAT_ARGUMENTS(&m->scratch, format);
    dialog_raise_toast(m, true, "%s", reason);
    abandon(m, WALK_FAILED, reason);
}

static void give_up(machine *m, const char *cause) {
    walk_stop(m, "You cannot reach %s: %s.", m->state->route->to.name, cause);
}

void walk_drop_order(machine *m) {
    if (!m->state->walk->ordered || entry_intrudes_on_live(m)) return;
    STATE_EDIT(m->state, walk, next.ordered = false);
    // After a teleport there is no place to report, and the walk has ended already.
    if (walk_is_under_way(m->state)) abandon(m, WALK_STOPPED, "");
}

// Starting.

// The key stays down for a moment, as most routes come at once.
static void plan(machine *m, const walk_goal *to) {
    if (m->state->gait->reported != 0) gait_report(m);
    walk_route_request(m, to);
    seconds wait = m->state->gait->running ? KEY_LINGER : PLANNING_WAIT;
    STATE_EDIT(m->state, walk, next.status = WALK_PLANNING, next.target = to->object, next.goal = to->place,
               next.door = 0, next.deadline = m->entry->at + wait);
}

static void begin(machine *m, const walk_goal *to, double gap, bool ordered) {
    state_set(m->state, PART_walk,
              &(walk_state){.number = m->state->walk->number + 1, .distance = gap, .ordered = ordered});
    walk_route_drop(m);
    plan(m, to);
}

static bool start(machine *m, const walk_goal *to, double gap) {
    failure why;
    if (!gait_can_set_out(m, &why))
        return entry_refuse(m, REFUSAL_UNREACHABLE, "you cannot reach %s: %s", to->name, why.text);
    begin(m, to, gap, false);
    return true;
}

bool walk_to(machine *m, const walk_goal *to) { return start(m, to, 0); }

bool walk_to_object(machine *m, uint32_t object) {
    const world_object *target = reach_target(m, object);
    if (!target) return entry_refuse(m, REFUSAL_NOT_FOUND, "there is no object %u nearby", object);
    walk_goal to = walk_goal_beside_object(m, target);
    return start(m, &to, reach_use_radius(target));
}

static void go(machine *m, const go_command *given) {
    if (!require_phase(m, PHASE_WORLD) || !require_no_pending(m) || !require_server(m)) return;
    walk_goal to;
    if (walk_goal_of_command(m, given, &to)) walk_to(m, &to);
}

// For a portal the server names only the place.
static const world_object *ordered_target(const machine *m, const walk_ordered_event *order) {
    if (order->target) return reach_target(m, order->target);
    for (size_t i = 0; i < m->state->objects.count; i++) {
        const world_object *object = m->state->objects.rows[i];
        if (object->kind == OBJECT_PORTAL && object->place.cell &&
            place_distance_3d(&object->place, &order->place) < SAME_SPOT)
            return object;
    }
    return NULL;
}

// An order also comes when a request overtakes the report of the last step, or when that step has set off the
// portal that was to be used. Neither needs an answer.
static void follow_order(machine *m, const walk_ordered_event *order) {
    if (!entry_may(m)->take_steps || (walk_is_under_way(m->state) && !m->state->walk->ordered)) return;
    if (steering_has_key(&m->state->steering->keys)) return; // keys overrule it, as in the game
    if (entry_may(m)->real && !m->state->player->settled) return;
    const world_object *target = ordered_target(m, order);
    if (!target) return;
    double gap = order->target && isfinite(order->distance) ? order->distance : reach_use_radius(target);
    if (reach_gap(m, target) <= gap) return;
    failure why;
    bool able = gait_can_set_out(m, &why);
    walk_goal to = walk_goal_near_object(m, target, gap);
    begin(m, &to, gap, true);
    if (!able) give_up(m, why.text);
}

// On the way.

static void plan_again(machine *m, double reach) {
    walk_goal to = m->state->route->to;
    const world_object *target = world_find_object(m, to.object);
    if (target) to.place = target->place;
    to.reach = reach;
    plan(m, &to);
}

static void set_back(machine *m, const char *cause, double reach) {
    const place *here = &m->state->player->place;
    place spot = place_of_waypoint(&m->state->walk->setback_at);
    if (!spot.cell || place_distance_3d(here, &spot) > SETBACK_RANGE)
        STATE_EDIT(m->state, walk, next.setbacks = 0,
                   next.setback_at = (waypoint){here->cell, here->x, here->y, here->z});
    if (m->state->walk->setbacks >= MOST_SETBACKS) {
        give_up(m, cause);
        return;
    }
    STATE_EDIT(m->state, walk, next.setbacks++);
    plan_again(m, reach);
}

static void go_round_door(machine *m, barred_door door) {
    walk_route_bar_door(m, door);
    plan_again(m, m->state->route->to.reach);
}

// The gap to the target beyond which the walk has not arrived.
static double widest_gap(const machine *m, const world_object *target) {
    return m->state->walk->ordered ? m->state->walk->distance : reach_use_radius(target);
}

// Using a door would cancel the request that an ordered walk is for.
static void meet_blocker(machine *m, const gait_outcome *stop) {
    const world_object *obstacle = stop->obstacle;
    bool door =
        obstacle && obstacles_is_closed_door(obstacle) && !obstacles_is_barred(m->state, obstacle->id);
    if (stop->hopeless) {
        give_up(m, stop->cause);
    } else if (obstacle && obstacle->id == m->state->walk->target &&
               reach_gap(m, obstacle) <= widest_gap(m, obstacle)) {
        arrive(m);
    } else if (door && m->state->walk->ordered) {
        go_round_door(m, (barred_door){.id = obstacle->id});
    } else if (door) {
        walk_door_open(m, obstacle->id);
    } else {
        set_back(m, stop->cause, m->state->route->to.reach);
    }
}

// A route ends by the distance between the feet, and a difference in height can leave that out of reach.
static void reach_end_of_route(machine *m) {
    const world_object *target = world_find_object(m, m->state->walk->target);
    const walk_goal *to = &m->state->route->to;
    double short_by = target ? reach_gap(m, target) - widest_gap(m, target) : 0;
    if (short_by <= 0) {
        arrive(m);
    } else if (place_distance_3d(&target->place, &to->place) > 0) {
        plan_again(m, to->reach);
    } else {
        double apart = place_distance_3d(&m->state->player->place, &target->place);
        set_back(m, "no place to stand is near enough",
                 fmax(fmin(apart - short_by / 2, to->reach) - CLOSER, CLOSER));
    }
}

static bool may_be_behind_a_door(const app_state *s, const world_object *target) {
    double apart = place_distance_3d(&s->player->place, &target->place);
    for (size_t i = 0; i < s->objects.count; i++) {
        const world_object *door = s->objects.rows[i];
        if (door == target || !obstacles_is_closed_door(door)) continue;
        if (place_distance_3d(&door->place, &target->place) < apart + SAME_SPOT) return true;
    }
    return false;
}

// The server would let the character use somebody through a wall or a floor. So being within reach counts
// only once nothing is in between: on the route's last leg, or face to face with a target that has moved.
static bool can_stop_short(machine *m, const world_object *target) {
    const app_state *s = m->state;
    bool last_leg = s->walk->next_point + 1 >= s->route->points.count;
    bool beside = place_distance_3d(&s->player->place, &target->place) <= s->route->to.reach;
    double gap = reach_gap(m, target);
    if (beside) return gap <= widest_gap(m, target) - REACH_MARGIN;
    return last_leg && gap <= s->walk->distance - REACH_MARGIN && !may_be_behind_a_door(s, target);
}

static void take_steps(machine *m) {
    steps_result result = walk_steps_take(m);
    const world_object *target = world_find_object(m, m->state->walk->target);
    const walk_goal *to = &m->state->route->to;
    if (result.outcome == STEPS_BLOCKED) {
        meet_blocker(m, &result.blocked);
    } else if (result.outcome == STEPS_AT_END) {
        reach_end_of_route(m);
    } else if (target) {
        double strayed = place_distance_3d(&target->place, &to->place);
        if (can_stop_short(m, target))
            arrive(m);
        else if (strayed > fmax(STRAY_METRES, STRAY_SHARE * m->state->walk->metres_left))
            plan_again(m, to->reach);
    }
}

static const char *why_no_route(const route_state *planned) {
    const char *cause = planned->error;
    EACH (const barred_door, door, planned->barred) {
        if (door->locked) return "the door is locked";
        cause = "a door would not open";
    }
    return cause;
}

// A recording whose steps cannot be taken again is over when it shows that the walk was.
static bool recording_has_arrived(machine *m, const message *entry) {
    const route_state *planned = m->state->route;
    if (planned->status == ROUTE_STATUS_WANTED) {
        bool acted =
            entry->type == EVENT_use_sent || entry->type == EVENT_give_sent || entry->type == EVENT_use_done;
        return acted && !m->state->walk->ordered;
    }
    if (entry->type != EVENT_position_sent || entry->position_sent->keys != KEYS_RELEASED) return false;
    place last = place_of_waypoint(&planned->points.items[planned->points.count - 1]);
    return place_distance_3d(&m->state->player->place, &last) < SAME_SPOT;
}

static void await_route(machine *m, const message *entry) {
    const route_state *planned = m->state->route;
    bool found = planned->status == ROUTE_STATUS_FOUND && planned->points.count;
    bool wanted = planned->status == ROUTE_STATUS_WANTED;
    failure why;
    if (!found && !wanted) {
        give_up(m, why_no_route(planned));
    } else if (found && gait_find_footing(m, &why)) {
        STATE_EDIT(m->state, walk, next.next_point = 1);
        walk_steps_set_out(m);
    } else if (!entry_may(m)->real && recording_has_arrived(m, entry)) {
        end(m, WALK_ARRIVED, "");
    } else if (found) {
        if (entry_may(m)->real) give_up(m, why.text);
    } else if (entry->type == EVENT_tick && entry->at >= m->state->walk->deadline) {
        if (!m->state->gait->running) {
            give_up(m, "finding the way took too long");
            return;
        }
        gait_halt(m);
        STATE_EDIT(m->state, walk, next.deadline = entry->at + PLANNING_WAIT);
    }
}

static void await_door(machine *m) {
    door_outcome outcome = walk_door_continue(m);
    uint32_t door = m->state->walk->door;
    if (outcome == DOOR_WAITING) return;
    STATE_EDIT(m->state, walk, next.door = 0, next.door_in_use = false);
    if (outcome != DOOR_OPENED)
        go_round_door(m, (barred_door){.id = door, .locked = outcome == DOOR_LOCKED});
    else if (gait_has_footing(m->state))
        walk_steps_set_out(m);
    else
        plan_again(m, m->state->route->to.reach);
}

static void leave_by_teleport(machine *m) {
    const world_object *target = world_find_object(m, m->state->walk->target);
    if (target && target->kind == OBJECT_PORTAL) {
        end(m, WALK_STOPPED, "");
        return;
    }
    const char *reason =
        arena_format(&m->scratch, "You were taken away before you reached %s.", m->state->route->to.name);
    dialog_raise_toast(m, true, "%s", reason);
    end(m, WALK_FAILED, reason);
}

static bool was_moved_by_server(const machine *m, const message *entry) {
    uint32_t own = m->state->player->id;
    bool moved = entry->type == EVENT_object_moved && entry->object_moved->id == own;
    bool replaced = entry->type == EVENT_object_created && entry->object_created->id == own;
    if (!(moved || replaced) || gait_has_footing(m->state)) return false;
    return m->state->gait->reported == 0; // a recording with no geometry never has a footing
}

static void go_on_from_correction(machine *m) {
    failure why;
    if (gait_find_footing(m, &why) || !entry_may(m)->real)
        set_back(m, "the server keeps putting you back", m->state->route->to.reach);
    else
        give_up(m, why.text);
}

static void continue_walk(machine *m, const message *entry) {
    const walk_state *walk = m->state->walk;
    const world_object *target = world_find_object(m, walk->target);
    bool at_door = walk->status == WALK_OPENING_DOOR;
    bool may_see_contact = entry->type == EVENT_object_created && !at_door;
    const world_object *contact =
        may_see_contact ? walk_goal_contact_in_sight(m, &m->state->route->to) : NULL;
    if (entry->type == EVENT_teleported) {
        leave_by_teleport(m);
    } else if (at_door) {
        await_door(m);
    } else if (walk->target && (!target || !target->place.cell)) {
        walk_stop(m, "%s is no longer there.", m->state->route->to.name);
    } else if (was_moved_by_server(m, entry)) {
        go_on_from_correction(m);
    } else if (contact) {
        walk_goal to = walk_goal_beside_object(m, contact);
        plan(m, &to);
    } else if (walk->status == WALK_PLANNING) {
        await_route(m, entry);
    } else if (entry->type == EVENT_tick && entry->at >= walk->deadline) {
        take_steps(m);
    }
}

static void apply(machine *m, const message *entry) {
    if (entry->type == COMMAND_go)
        go(m, entry->go);
    else if (!phase_in_world(m) || entry_intrudes_on_live(m))
        return;
    else if (entry->type == EVENT_walk_ordered && entry->walk_ordered->id == m->state->player->id)
        follow_order(m, entry->walk_ordered);
    else if (walk_is_under_way(m->state) && !m->state->walk->muted)
        continue_walk(m, entry);
}

static void reset(machine *m) {
    state_set(m->state, PART_walk, &(walk_state){.number = m->state->walk->number});
}

static seconds timeout(const app_state *s) {
    return walk_is_under_way(s) && !s->walk->muted ? s->walk->deadline : NEVER;
}

const owner walk_owner = {.apply = apply, .reset = reset, .timeout = timeout};

static bool stops_the_walk(const machine *m) {
    const message *entry = m->entry;
    if (entry->type == COMMAND_stop_walking)
        return !entry->stop_walking->number || entry->stop_walking->number == m->state->walk->number;
    return entry->type == COMMAND_logout || entry_acts_in_the_game(m);
}

static void interrupt(machine *m, const message *entry) {
    if (entry_intrudes_on_live(m) || !stops_the_walk(m)) return;
    if (walk_is_under_way(m->state))
        abandon(m, WALK_STOPPED, "You stopped walking.");
    else if (m->state->walk->ordered && entry->type != COMMAND_stop_walking)
        STATE_EDIT(m->state, walk, next.ordered = false); // how it ended says nothing of this command
}

const owner walk_interruption_owner = {.apply = interrupt};
