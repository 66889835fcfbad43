// Owns the trip and the tour: what is wanted of their planner, its answers, and the route that shows a trip's
// first walk while the character is not making it.
#include "statesvc/owners/trip.h"

#include "common/base/text.h"
#include "common/rules/goal.h"
#include "common/rules/trip_guide.h"
#include "common/rules/walk_text.h"
#include "statesvc/owners/phase.h"
#include "statesvc/owners/require.h"
#include "statesvc/owners/walk_goal.h"
#include "statesvc/owners/walk_route.h"

enum { NAME_LIMIT = 100 };
static const double STRAY_METRES = 6, RETRY_METRES = 25, ARRIVAL_METRES = 4, SHORT_OF_PORTAL = 4;

walk_goal trip_walk_goal(machine *m, const trip_step *step) {
    if (step->kind == STEP_PORTAL)
        return (walk_goal){.name = step->name, .place = step->to, .reach = SHORT_OF_PORTAL};
    if (step->any_height) return (walk_goal){.name = step->name, .place = step->to, .any_height = true};
    return walk_goal_of_named_place(m, step->name, &step->to);
}

void trip_replan(machine *m) {
    STATE_EDIT(m->state, trip, next.status = TRIP_WANTED, next.walk = 0, next.target = 0, next.deadline = 0);
}

static void drop_shown_route(machine *m) {
    if (m->state->route->shown_only) walk_route_drop(m);
}

static void drop(machine *m) {
    if (m->state->trip->status != TRIP_NONE) drop_shown_route(m);
    state_set(m->state, PART_trip, &(trip_state){.number = m->state->trip->number});
}

static void want(machine *m, trip_state wanted) {
    wanted.number = m->state->trip->number + 1;
    wanted.status = TRIP_WANTED;
    wanted.asked = m->entry->at;
    wanted.wish.name = text_clipped(&m->scratch, wanted.wish.name ? wanted.wish.name : "", NAME_LIMIT);
    drop_shown_route(m);
    state_set(m->state, PART_trip, &wanted);
}

static void plan(machine *m, const plan_trip_command *given) {
    const trip_wish *to = &given->to;
    if (!to->name[0] && !to->place.cell && !to->contract) {
        drop(m);
        return;
    }
    if (!require_phase(m, PHASE_WORLD)) return;
    if (given->follow && (!require_no_pending(m) || !require_server(m))) return;
    if (!(fabs(to->place.x) + fabs(to->place.y) + fabs(to->place.z) < 1e6))
        entry_refuse(m, REFUSAL_INVALID, "that place is not in the world");
    else
        want(m, (trip_state){.wish = *to, .following = given->follow});
}

// With no geometry there is no route, and the trip is shown without one.
static void show_route(machine *m) {
    const trip_step *first = m->state->trip->steps.items;
    if (walk_is_under_way(m->state)) return;
    drop_shown_route(m);
    if (first->kind == STEP_RECALL) return;
    walk_goal to = trip_walk_goal(m, first);
    walk_route_show(m, &to);
}

static void take_plan(machine *m, const trip_planned_event *answer) {
    const trip_state *wanted = m->state->trip;
    if (wanted->status != TRIP_WANTED || wanted->number != answer->number) return;
    bool found = answer->steps.count > 0;
    STATE_EDIT(m->state, trip, next.status = found ? TRIP_SHOWN : TRIP_FAILED, next.goal = answer->goal,
               next.steps.items = answer->steps.items, next.steps.count = answer->steps.count,
               next.error = answer->error, next.following = next.following && found);
    if (found && !m->state->trip->following) show_route(m);
}

// The player, and not Arwic, has moved the character.
static void keep_up(machine *m) {
    const app_state *s = m->state;
    const trip_step *first = s->trip->steps.items;
    const place *here = &s->player->place;
    double apart = first->any_height ? place_distance(here, &first->to) : place_distance_3d(here, &first->to);
    if (first->kind == STEP_WALK && apart <= ARRIVAL_METRES) {
        drop_shown_route(m);
        STATE_EDIT(m->state, trip, next.status = TRIP_ARRIVED, next.steps.count = 0);
        return;
    }
    bool strayed =
        s->route->status == ROUTE_STATUS_FOUND && trip_guide_progress(s->route, here).astray > STRAY_METRES;
    bool may_differ =
        s->route->status == ROUTE_STATUS_FAILED && place_distance(here, &s->route->from) > RETRY_METRES;
    if (strayed || may_differ || s->route->status == ROUTE_STATUS_NONE) show_route(m);
}

// Beside another client, the overlay's arrow needs a route to point along.
static void follow_overlay(machine *m) {
    const app_state *s = m->state;
    if (s->trip->status != TRIP_NONE && !s->trip->automatic) return;
    uint32_t contract = 0;
    if (s->overlay->open && s->connection->relayed && s->relay->shown == s->connection->session) {
        dat_set *data = entry_game_data(m, NULL);
        const dat_contract_table *table = data ? dat_get_contracts(data, NULL) : NULL;
        contract = goal_next(s, contract_list(s, NULL, table, m->entry->at, &m->scratch)).contract;
    }
    if (contract == s->trip->wish.contract) return;
    if (contract)
        want(m, (trip_state){.wish.contract = contract, .automatic = true});
    else
        drop(m);
}

static void watch(machine *m, const message *entry) {
    const trip_state *current = m->state->trip;
    bool moved = entry->type == EVENT_position_sent;
    if (moved || entry->type == EVENT_contract_update || entry->type == COMMAND_pin_contract)
        follow_overlay(m);
    if (current != m->state->trip || current->status == TRIP_NONE || current->status == TRIP_WANTED) return;
    if (current->status == TRIP_ARRIVED && !current->automatic) return;

    bool stage_changed =
        entry->type == EVENT_contract_update && entry->contract_update->id == current->wish.contract;
    bool landed = current->status == TRIP_IN_TRANSIT && current->deadline == 0 && m->state->player->settled;
    if (entry->type == EVENT_teleported)
        STATE_EDIT(m->state, trip, next.status = TRIP_IN_TRANSIT, next.teleports++, next.deadline = 0);
    else if (landed || (stage_changed && !current->following))
        trip_replan(m);
    else if (moved && current->status == TRIP_SHOWN && current->steps.count && !current->following)
        keep_up(m);
}

static void plan_tour(machine *m, bool open) {
    if (open && !require_phase(m, PHASE_WORLD)) return;
    state_set(m->state, PART_tour, &(tour_state){.open = open, .wanted = open, .asked = m->entry->at});
}

static void take_tour(machine *m, const tour_planned_event *answer) {
    STATE_EDIT(m->state, tour, next.wanted = false, next.stops.items = answer->stops.items,
               next.stops.count = answer->stops.count, next.error = answer->error);
}

static void apply(machine *m, const message *entry) {
    if (entry_intrudes_on_live(m)) return;
    switch (entry->type) {
    case COMMAND_plan_trip: plan(m, entry->plan_trip); break;
    case EVENT_trip_planned: take_plan(m, entry->trip_planned); break;
    case COMMAND_plan_tour: plan_tour(m, !entry->plan_tour->close); break;
    case EVENT_tour_planned: take_tour(m, entry->tour_planned); break;
    default:
        if (phase_in_world(m)) watch(m, entry);
    }
}

static void reset(machine *m) {
    drop(m);
    state_clear(m->state, PART_tour);
}

static seconds countdown(const app_state *s) {
    return s->trip->status == TRIP_IN_TRANSIT ? stamp_or_never(s->player->settle_by) : NEVER;
}

const owner trip_owner = {.apply = apply, .reset = reset, .countdown = countdown};
