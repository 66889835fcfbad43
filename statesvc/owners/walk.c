// Owns the walk: when the server waits for the player to come within reach, go there in a straight line.
#include "common/rules/surroundings.h"
#include "statesvc/owners/activity.h"
#include "statesvc/owners/entry.h"
#include "statesvc/owners/phase.h"
#include "statesvc/owners/world.h"

static const double SPEED = 4;                 // metres a second: the run of a character with no Run skill
static const double OWN_RADIUS = 0.3;          // less than any body's, since reach is measured between bodies
static const seconds STEP = 0.2, GIVE_UP = 14; // ACE stops waiting after 15 s, and reports no error

static void stop(machine *m) { state_clear(m->state, PART_walk); }

static void begin(machine *m, const walk_ordered_event *order) {
    const player_state *p = m->state->player;
    uint32_t target = order->target ? order->target : p->subject; // a portal is given by its place alone
    double metres = place_distance(&p->place, &order->place);
    STATE_EDIT(m->state, player, next.counters.server_control = order->counters.server_control);
    if (!entry_may(m)->take_steps || !target) return;
    if (!(metres <= LONGEST_WALK)) {
        activity_fail(m, "%s is %.0f m away; Arwic walks %d m at most.", world_object_name(m, target), metres,
                      LONGEST_WALK);
        return;
    }
    state_set(m->state, PART_walk,
              &(walk_state){.target = target,
                            .goal = order->place,
                            .distance = fmin(fmax(order->distance, 0), LONGEST_WALK) + OWN_RADIUS,
                            .stepped = m->entry->at,
                            .deadline = m->entry->at + GIVE_UP,
                            .muted = !entry_may(m)->send && m->state->connection->live});
}

static void step(machine *m) {
    const walk_state *walk = m->state->walk;
    const world_object *target = world_find_object(m, walk->target);
    const place *from = &m->state->player->place;
    const place *goal = target && target->place.cell ? &target->place : &walk->goal;
    double metres = place_distance(from, goal);
    double left = metres - walk->distance;
    double stride = fmin(left, SPEED * fmin(m->entry->at - walk->stepped, 2 * STEP));

    offset way = place_offset(from, goal);
    STATE_EDIT(m->state, walk, next.stepped = m->entry->at, next.arrived = !(left > stride));
    if (!(stride > 0.01)) return;

    double share = stride / metres;
    world_move_player(m, place_step(from, (offset){way.east * share, way.north * share, way.up * share}));
    const player_state *moved = m->state->player;
    if (!walk->muted)
        entry_request(m, event_of(position_sent, .place = moved->place, .counters = moved->counters));
}

static void continue_walk(machine *m, const message *entry) {
    const walk_state *walk = m->state->walk;
    const world_object *target = world_find_object(m, walk->target);
    if (entry->type == EVENT_teleported && !walk->arrived && target && target->kind != OBJECT_PORTAL)
        activity_fail(m, "A portal took you away before you reached %s.", target->name);
    bool late = entry->type == EVENT_tick && entry->at >= walk->deadline;
    if (late)
        activity_fail(m, "You did not reach %s; something may be in the way.",
                      world_object_name(m, walk->target));

    if (late || entry->type == EVENT_teleported || entry->type == EVENT_use_done)
        stop(m);
    else if (entry->type == EVENT_tick && entry->at >= walk->stepped + STEP)
        step(m);
}

static void apply(machine *m, const message *entry) {
    if (entry->type == EVENT_walk_ordered && phase_in_world(m) &&
        entry->walk_ordered->id == m->state->player->id)
        begin(m, entry->walk_ordered);
    else if (m->state->walk->target)
        continue_walk(m, entry);
}

static seconds timeout(const app_state *s) { return s->walk->target ? s->walk->stepped + STEP : NEVER; }

const owner walk_owner = {.apply = apply, .reset = stop, .timeout = timeout};
