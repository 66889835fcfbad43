// Owns the walk: it goes in a straight line until the target is within reach.
#include "statesvc/owners/walk.h"

#include "common/rules/surroundings.h"
#include "statesvc/owners/dialog.h"
#include "statesvc/owners/entry.h"
#include "statesvc/owners/phase.h"
#include "statesvc/owners/reach.h"
#include "statesvc/owners/world.h"

enum { LONGEST_WALK = 30 };    // metres: a straight line knows nothing of walls or slopes
static const double SPEED = 4; // metres a second: the run of a character with no Run skill
static const seconds STEP = 0.2;

bool walk_is_within_reach(machine *m, uint32_t object) {
    const world_object *target = reach_target(m, object);
    return !target || reach_gap(m, target) <= reach_use_radius(target);
}

static void end(machine *m, walk_status status, const char *reason) {
    STATE_EDIT(m->state, walk, next.status = status, next.error = reason, next.target = 0,
               next.arrived = status == WALK_ARRIVED);
}

bool walk_to(machine *m, const walk_goal *to) {
    double metres = place_distance(&m->state->player->place, &to->place);
    if (!(metres <= LONGEST_WALK))
        return entry_refuse(m, REFUSAL_INVALID, "%s is %.0f m away; Arwic walks %d m at most", to->name,
                            metres, LONGEST_WALK);
    state_set(m->state, PART_walk,
              &(walk_state){.number = m->state->walk->number + 1,
                            .status = WALK_MOVING,
                            .target = to->object,
                            .goal = to->place,
                            .distance = to->reach,
                            .stepped = m->entry->at,
                            .muted = !entry_may(m)->send && m->state->connection->live});
    STATE_EDIT(m->state, route, next.to = *to);
    return true;
}

bool walk_to_object(machine *m, uint32_t object) {
    const world_object *target = reach_target(m, object);
    if (!target) return entry_refuse(m, REFUSAL_NOT_FOUND, "there is no object %u nearby", object);
    return walk_to(m, &(walk_goal){.name = target->name,
                                   .object = target->id,
                                   .place = target->place,
                                   .reach = fmax(reach_use_radius(target), 0) + 0.3});
}

void walk_stop(machine *m, const char *format, ...) {
    if (!walk_is_under_way(m->state)) return;
    const char *reason = FORMAT_ARGUMENTS(&m->scratch, format);
    dialog_raise_toast(m, true, "%s", reason);
    end(m, WALK_FAILED, reason);
}

walk_result walk_result_of(const app_state *s, uint32_t number) {
    if (s->walk->number != number) return (walk_result){.reason = "You set off somewhere else."};
    return (walk_result){
        .under_way = walk_is_under_way(s), .arrived = s->walk->arrived, .reason = s->walk->error};
}

const char *walk_order_failure(const app_state *s) {
    return s->walk->ordered && s->walk->status == WALK_FAILED ? s->walk->error : NULL;
}

void walk_drop_order(machine *m) {
    if (!m->state->walk->ordered) return;
    if (walk_is_under_way(m->state)) end(m, WALK_STOPPED, "");
    STATE_EDIT(m->state, walk, next.ordered = false);
}

static void follow_order(machine *m, const walk_ordered_event *order) {
    const player_state *p = m->state->player;
    uint32_t target = order->target ? order->target : p->subject; // a portal is given by its place alone
    STATE_EDIT(m->state, player, next.counters.server_control = order->counters.server_control);
    if (!entry_may(m)->take_steps || !(place_distance(&p->place, &order->place) <= LONGEST_WALK)) return;
    walk_to(m, &(walk_goal){.name = world_object_name(m, target),
                            .object = target,
                            .place = order->place,
                            .reach = fmax(order->distance, 0) + 0.3});
    STATE_EDIT(m->state, walk, next.ordered = true);
}

static void step(machine *m) {
    const walk_state *walk = m->state->walk;
    const place *from = &m->state->player->place;
    double metres = place_distance(from, &walk->goal);
    double left = metres - walk->distance;
    double stride = fmin(left, SPEED * fmin(m->entry->at - walk->stepped, 2 * STEP));
    offset way = place_offset(from, &walk->goal);
    STATE_EDIT(m->state, walk, next.stepped = m->entry->at);
    if (!(left > stride)) end(m, WALK_ARRIVED, "");
    if (!(stride > 0.01)) return;

    double share = stride / metres;
    world_move_player(m, place_step(from, (offset){way.east * share, way.north * share, way.up * share}));
    const player_state *moved = m->state->player;
    STATE_EDIT(m->state, gait, next.reported = m->entry->at);
    if (walk->muted) return;
    entry_request(m, event_of(position_sent, .place = moved->place, .counters = moved->counters));
}

static void apply(machine *m, const message *entry) {
    if (entry->type == EVENT_walk_ordered && phase_in_world(m) &&
        entry->walk_ordered->id == m->state->player->id)
        follow_order(m, entry->walk_ordered);
    else if (!walk_is_under_way(m->state))
        return;
    else if (entry->type == EVENT_teleported)
        end(m, WALK_STOPPED, "A portal took you away.");
    else if (entry->type == EVENT_use_sent && !entry_may(m)->real && !m->state->walk->ordered)
        end(m, WALK_ARRIVED, "");
    else if (entry->type == EVENT_tick && entry->at >= m->state->walk->stepped + STEP)
        step(m);
}

static void reset(machine *m) {
    state_set(m->state, PART_walk, &(walk_state){.number = m->state->walk->number});
}

static seconds timeout(const app_state *s) { return walk_is_under_way(s) ? s->walk->stepped + STEP : NEVER; }

const owner walk_owner = {.apply = apply, .reset = reset, .timeout = timeout};

static void interrupt(machine *m, const message *entry) {
    if (entry->type != COMMAND_stop_walking && !entry_acts_in_the_game(m)) return;
    if (walk_is_under_way(m->state)) end(m, WALK_STOPPED, "You stopped walking.");
}

const owner walk_interruption_owner = {.apply = interrupt};
