// Owns the route: what is wanted of the planner, and its answer.
#include "statesvc/owners/walk_route.h"

#include "common/rules/walk_text.h"
#include "statesvc/owners/phase.h"
#include "statesvc/owners/require.h"
#include "statesvc/owners/walk_goal.h"

void walk_route_request(machine *m, const walk_goal *to) {
    const route_state *last = m->state->route;
    state_set(m->state, PART_route,
              &(route_state){.number = last->number + 1,
                             .status = ROUTE_STATUS_WANTED,
                             .shown_only = last->shown_only,
                             .from = m->state->player->place,
                             .to = *to,
                             .barred = {last->barred.items, last->barred.count}});
}

void walk_route_bar_door(machine *m, barred_door door) {
    const route_state *last = m->state->route;
    barred_door *doors = arena_take(&m->scratch, last->barred.count + 1, sizeof *doors);
    for (size_t i = 0; i < last->barred.count; i++) doors[i] = last->barred.items[i];
    doors[last->barred.count] = door;
    STATE_EDIT(m->state, route, next.barred.items = doors, next.barred.count++);
}

void walk_route_drop(machine *m) {
    state_set(m->state, PART_route, &(route_state){.number = m->state->route->number});
}

void walk_route_show(machine *m, const walk_goal *to) {
    walk_route_drop(m);
    STATE_EDIT(m->state, route, next.shown_only = true);
    walk_route_request(m, to);
}

static void show(machine *m, const show_route_command *given) {
    if (!require_phase(m, PHASE_WORLD)) return;
    if (walk_is_under_way(m->state)) {
        entry_refuse(m, REFUSAL_BUSY, "the route shown is that of the walk under way");
        return;
    }
    if (!given->id && !given->place.cell && !given->contract && !given->contact[0]) {
        walk_route_drop(m);
        return;
    }
    if (!m->state->connection->live && !require_server(m)) return;
    go_command go = {.id = given->id,
                     .place = given->place,
                     .any_height = given->any_height,
                     .contract = given->contract,
                     .quest_area = given->quest_area,
                     .contact = given->contact};
    walk_goal to;
    if (walk_goal_of_command(m, &go, &to)) walk_route_show(m, &to);
}

// Coming only within the widest reach will not do behind a door that stayed shut: that is the news.
static void take_answer(machine *m, const route_planned_event *answer) {
    const route_state *wanted = m->state->route;
    if (wanted->status != ROUTE_STATUS_WANTED || wanted->number != answer->number) return;
    if (answer->no_way && wanted->to.reach < wanted->to.widest_reach && !wanted->barred.count) {
        walk_goal wider = wanted->to;
        wider.reach = wider.widest_reach;
        walk_route_request(m, &wider);
        return;
    }
    STATE_EDIT(m->state, route, next.status = answer->points.count ? ROUTE_STATUS_FOUND : ROUTE_STATUS_FAILED,
               next.points.items = answer->points.items, next.points.count = answer->points.count,
               next.metres = answer->metres, next.error = answer->error);
}

static void apply(machine *m, const message *entry) {
    if (!phase_in_world(m) && entry->type != COMMAND_show_route) return;
    if (entry_intrudes_on_live(m)) return;
    if (entry->type == COMMAND_show_route)
        show(m, entry->show_route);
    else if (entry->type == EVENT_route_planned)
        take_answer(m, entry->route_planned);
    else if (entry->type == EVENT_teleported && m->state->route->shown_only)
        walk_route_drop(m);
}

const owner walk_route_owner = {.apply = apply, .reset = walk_route_drop};
