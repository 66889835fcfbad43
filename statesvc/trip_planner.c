#include "statesvc/trip_planner.h"

#include "common/rules/contract_text.h"
#include "common/rules/tour.h"
#include "common/rules/trip_goals.h"
#include "common/store/gazetteer.h"

typedef struct {
    gazetteer known;
    trip_knowledge knowledge;
    trip_start start;
} planning;

// A recording or a replay gets no answer from the user's gazetteer, which is about another game.
static bool prepare(planning *p, machine *m, const app_state *s, arena *memory, failure *why) {
    const connection_state *c = s->connection;
    dat_set *data = game_data_get(&m->data, c->dat_dir, NULL);
    p->known = (gazetteer){0};
    p->knowledge = (trip_knowledge){.state = s,
                                    .known = &p->known,
                                    .contracts = data ? dat_get_contracts(data, NULL) : NULL,
                                    .now = clock_now()};
    p->start = (trip_start){.known = &p->known,
                            .geometry = game_data_geometry(&m->data, c->dat_dir, NULL),
                            .from = s->player->place,
                            .no_recalls = s->trip->no_recalls};
    if (!p->start.from.cell) return failed(why, "the character's place is not known yet");
    return !c->live || gazetteer_read(c->server, c->character, &p->known, memory, why);
}

static bool plan_trip(const planning *p, trip_planned_event *out, arena *memory, failure *why) {
    trip_goals goals;
    if (!trip_goals_of(&p->knowledge, &p->knowledge.state->trip->wish, &goals, memory, why)) return false;
    trip found = trip_plan(&p->start, goals, memory);
    out->goal = goals.items[0].name;
    if (!found.count)
        return failed(why, "no way to %s is known yet; Arwic learns each portal as you take it", out->goal);
    out->goal = found.items[found.count - 1].name;
    out->steps.items = found.items;
    out->steps.count = found.count;
    return true;
}

static void plan_tour(const planning *p, tour_planned_event *out, arena *memory) {
    const trip_knowledge *k = &p->knowledge;
    contract_rows rows = contract_list(k->state, &(panel_state){.filter = FILTER_READY, .search = ""},
                                       k->contracts, k->now, memory);
    trip_goal *goals = arena_take(memory, rows.count, sizeof *goals);
    for (size_t i = 0; i < rows.count; i++) {
        trip_goals contact;
        trip_wish wish = {.contract = rows.items[i].id, .site = SITE_CONTACT};
        goals[i] =
            trip_goals_of(k, &wish, &contact, memory, NULL) ? contact.items[0] : (trip_goal){.name = ""};
    }
    tour_stop *stops = tour_plan(&p->start, (trip_goals){goals, rows.count}, memory);
    for (size_t i = 0; i < rows.count; i++) stops[i].contract = rows.items[stops[i].contract].id;
    out->stops.items = stops;
    out->stops.count = rows.count;
}

bool trip_planner_answer(machine *m, const app_state *s, message *event, arena *memory) {
    if (s->trip->status != TRIP_WANTED && !s->tour->wanted) return false;
    planning *p = arena_take(memory, 1, sizeof *p);
    failure *why = arena_take(memory, 1, sizeof *why);
    bool prepared = prepare(p, m, s, memory, why);
    if (s->trip->status == TRIP_WANTED) {
        trip_planned_event *planned = arena_take(memory, 1, sizeof *planned);
        *planned = (trip_planned_event){.number = s->trip->number, .goal = ""};
        planned->error = prepared && plan_trip(p, planned, memory, why) ? "" : why->text;
        *event = (message){.type = EVENT_trip_planned, .body = planned};
    } else {
        tour_planned_event *planned = arena_take(memory, 1, sizeof *planned);
        planned->error = prepared ? "" : why->text;
        if (prepared) plan_tour(p, planned, memory);
        *event = (message){.type = EVENT_tour_planned, .body = planned};
    }
    return true;
}
