// Makes a trip's first step: a recall, a walk, or a walk and a portal. After a teleport the trip is planned
// again, so there is never a second.
#include "common/rules/place.h"
#include "statesvc/owners/dialog.h"
#include "statesvc/owners/recall.h"
#include "statesvc/owners/require.h"
#include "statesvc/owners/trip.h"
#include "statesvc/owners/use.h"
#include "statesvc/owners/walk.h"

enum { TELEPORT_LIMIT = 20 };
static const seconds PORTAL_WAIT = 10;
static const double PORTAL_RANGE = 10;

// The rest of the trip stays on show. `reason` is a sentence.
static void stop(machine *m, const char *reason) {
    STATE_EDIT(m->state, trip, next.following = false, next.error = reason, next.walk = 0, next.target = 0,
               next.deadline = 0, next.status = next.status == TRIP_WANTED ? TRIP_WANTED : TRIP_SHOWN);
}

static void give_up(machine *m, const char *cause) {
    const char *reason = arena_format(&m->scratch, "The trip has stopped: %s.", cause);
    dialog_raise_toast(m, true, "%s", reason);
    stop(m, reason);
}

// Whether what was just tried has begun. A refusal is the trip's failure, and not the entry's.
static bool has_begun(machine *m) {
    if (!m->refused) return true;
    m->refused = REFUSAL_NONE;
    give_up(m, m->reason.text);
    return false;
}

static const world_object *find_portal(const app_state *s, const trip_step *step) {
    const world_object *nearest = NULL;
    double least = PORTAL_RANGE;
    for (size_t i = 0; i < s->objects.count; i++) {
        const world_object *o = s->objects.rows[i];
        if (o->kind != OBJECT_PORTAL || o->forget_at != 0 || strcmp(o->name, step->name) != 0) continue;
        double metres = place_distance_3d(&o->place, &step->to);
        if (!(metres < least)) continue;
        least = metres;
        nearest = o;
    }
    return nearest;
}

static bool enter_portal(machine *m, const trip_step *step) {
    const world_object *portal = find_portal(m->state, step);
    if (!portal) return false;
    use_object(m, portal->id);
    if (has_begun(m))
        STATE_EDIT(m->state, trip, next.status = TRIP_WALKING, next.walk = 0, next.target = portal->id);
    return true;
}

static void walk(machine *m, const trip_step *step) {
    walk_goal to = trip_walk_goal(m, step);
    walk_to(m, &to);
    if (has_begun(m))
        STATE_EDIT(m->state, trip, next.status = TRIP_WALKING, next.walk = m->state->walk->number);
}

static void recall(machine *m, const trip_step *step) {
    recall_start(m, step->recall);
    if (has_begun(m))
        STATE_EDIT(m->state, trip, next.status = TRIP_IN_TRANSIT, next.deadline = m->state->recall->deadline);
}

static void set_out(machine *m) {
    const trip_step *step = m->state->trip->steps.items;
    if (m->state->trip->teleports > TELEPORT_LIMIT)
        give_up(m, "the portals do not lead where they did");
    else if (step->kind == STEP_RECALL)
        recall(m, step);
    else if (step->kind == STEP_WALK || !enter_portal(m, step))
        walk(m, step);
}

static void await_walk(machine *m) {
    const trip_step *step = m->state->trip->steps.items;
    walk_result walked = walk_result_of(m->state, m->state->trip->walk);
    if (walked.under_way) return;
    if (!walked.arrived)
        stop(m, walked.reason);
    else if (step->kind == STEP_WALK)
        STATE_EDIT(m->state, trip, next.status = TRIP_ARRIVED, next.following = false, next.steps.count = 0);
    else if (!enter_portal(m, step))
        give_up(m, arena_format(&m->scratch, "%s is no longer here", step->name));
}

// The server may say that the use is over before it teleports.
static void await_use(machine *m) {
    const player_state *p = m->state->player;
    if (p->activity != ACTIVITY_NONE) return;
    if (p->error[0])
        stop(m, p->error);
    else
        STATE_EDIT(m->state, trip, next.status = TRIP_IN_TRANSIT, next.deadline = m->entry->at + PORTAL_WAIT);
}

// A new character cannot recall, and may have another way.
static void await_teleport(machine *m) {
    const app_state *s = m->state;
    const trip_step *step = s->trip->steps.items;
    if (step->kind == STEP_RECALL && !s->recall->active) {
        STATE_EDIT(m->state, trip, next.no_recalls = true);
        trip_replan(m);
    } else if (step->kind != STEP_RECALL && m->entry->at >= s->trip->deadline) {
        give_up(m, arena_format(&m->scratch, "%s did not take you anywhere", step->name));
    }
}

static void follow(machine *m) {
    if (!require_phase(m, PHASE_WORLD) || !require_no_pending(m) || !require_server(m)) return;
    if (m->state->trip->status == TRIP_NONE) {
        entry_refuse(m, REFUSAL_NOT_FOUND, "no trip has been planned");
        return;
    }
    STATE_EDIT(m->state, trip, next.following = true, next.error = "", next.teleports = 0);
    trip_replan(m);
}

static bool is_interruption(const machine *m) {
    message_type type = m->entry->type;
    if (type == COMMAND_plan_trip || type == COMMAND_follow_trip) return false;
    if (type != COMMAND_stop_walking) return entry_acts_in_the_game(m);
    return !m->entry->stop_walking->number || m->entry->stop_walking->number == m->state->walk->number;
}

static void carry_on(machine *m) {
    const trip_state *current = m->state->trip;
    if (is_interruption(m))
        stop(m, "The trip was stopped.");
    else if (m->entry->type == EVENT_player_died)
        stop(m, "You died on the way.");
    else if (!current->steps.count || current->status == TRIP_WANTED)
        return;
    else if (current->status == TRIP_SHOWN)
        set_out(m);
    else if (current->status == TRIP_WALKING && current->target)
        await_use(m);
    else if (current->status == TRIP_WALKING)
        await_walk(m);
    else if (current->status == TRIP_IN_TRANSIT && current->deadline != 0)
        await_teleport(m);
}

static void apply(machine *m, const message *entry) {
    if (entry_intrudes_on_live(m)) return;
    if (entry->type == COMMAND_follow_trip)
        follow(m);
    else if (m->state->trip->following)
        carry_on(m);
}

static seconds timeout(const app_state *s) {
    bool awaits_portal =
        s->trip->following && s->trip->steps.count && s->trip->steps.items->kind == STEP_PORTAL;
    return awaits_portal ? stamp_or_never(s->trip->deadline) : NEVER;
}

const owner trip_following_owner = {.apply = apply, .timeout = timeout};
