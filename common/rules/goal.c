#include "common/rules/goal.h"

#include <stdlib.h>

#include "common/base/text.h"

static const double ARRIVAL_METRES = 2;
static const double FLOOR_METRES = 3; // a smaller difference in height is a step or a ramp

// The nearest object of that name that can be pointed to, or NULL. A player may bear an NPC's name.
static const world_object *find_in_sight(const app_state *s, const char *name) {
    const place *here = &s->player->place;
    const world_object *nearest = NULL;
    for (size_t i = 0; *name && i < s->objects.count; i++) {
        const world_object *o = s->objects.rows[i];
        if (o->kind == OBJECT_PLAYER || o->container || o->wielder || o->forget_at) continue;
        if (text_compare_folded(o->name, name) != 0 || !place_can_compare(here, &o->place)) continue;
        if (!nearest || place_distance(here, &o->place) < place_distance(here, &nearest->place)) nearest = o;
    }
    return nearest;
}

// Work with no counter and no quest area is an errand to the contact.
bool goal_is_quest_area(const contract_row *c) {
    if (c->standing != CONTRACT_IN_PROGRESS) return false;
    return c->target ? c->count < c->target : c->quest_place.cell != 0;
}

static goal_status why_no_direction(const place *here, const place *there) {
    if (!there->cell) return GOAL_UNRECORDED;
    if (!here->cell) return GOAL_NO_POSITION;
    if (!place_is_outdoors(here)) return GOAL_FROM_INDOORS;
    return place_is_outdoors(there) ? GOAL_NO_POSITION : GOAL_INDOORS;
}

static void measure(goal *g, const place *here) {
    if (!place_can_compare(here, &g->place) || !isfinite(place_heading(here))) {
        g->status = why_no_direction(here, &g->place);
        return;
    }
    double up = place_offset(here, &g->place).up;
    bool indoors = !place_is_outdoors(here) && !place_is_outdoors(&g->place);
    g->metres = place_distance(here, &g->place);
    g->turn = fmod(place_direction(here, &g->place) - place_heading(here) + 360, 360);
    g->rise = indoors && isfinite(up) && fabs(up) >= FLOOR_METRES ? up : 0;
    g->status = g->metres < ARRIVAL_METRES && !g->rise ? GOAL_REACHED : GOAL_AHEAD;
}

goal goal_of_contract(const app_state *s, const contract_row *contract) {
    if (contract->standing == CONTRACT_WAITING || contract->standing == CONTRACT_DONE) return (goal){0};
    goal g = {.contract = contract->id, .place = contract->quest_place};
    if (!goal_is_quest_area(contract)) {
        const world_object *seen = find_in_sight(s, contract->contact);
        g.contact = contract->contact;
        g.in_sight = seen != NULL;
        g.place = seen ? seen->place : contract->contact_place;
    }
    measure(&g, &s->player->place);
    return g;
}

// A goal that can be pointed to comes before one that cannot, and one with a place before one with none.
static bool is_better(const goal *a, const goal *b) {
    if (a->status >= GOAL_AHEAD && b->status >= GOAL_AHEAD) return a->metres < b->metres;
    return a->status > b->status;
}

goal goal_next(const app_state *s, contract_rows contracts) {
    goal best = {0};
    EACH (const contract_row, row, contracts) {
        bool pinned = row->id == s->panel->pinned;
        if (!pinned && row->standing != CONTRACT_IN_PROGRESS) continue;
        goal g = goal_of_contract(s, row);
        if (pinned && g.status != GOAL_NONE) return g;
        if (is_better(&g, &best)) best = g;
    }
    return best;
}

typedef struct {
    size_t index; // in the contracts given
    bool pinned, timed;
    seconds arrived;
} candidate;

static int in_shown_order(const void *first, const void *second) {
    const candidate *a = first, *b = second;
    if (a->pinned != b->pinned) return a->pinned ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

static int by_urgency(const void *first, const void *second) {
    const candidate *a = first, *b = second;
    if (a->pinned != b->pinned) return a->pinned ? -1 : 1;
    if (a->timed != b->timed) return a->timed ? -1 : 1;
    if (a->arrived != b->arrived) return a->arrived > b->arrived ? -1 : 1;
    return in_shown_order(a, b);
}

tracked_contracts goal_tracked_contracts(const app_state *s, contract_rows contracts, size_t limit,
                                         arena *memory) {
    candidate *candidates = arena_take(memory, contracts.count + 1, sizeof *candidates);
    size_t count = 0;
    for (size_t i = 0; i < contracts.count; i++) {
        const contract_row *row = &contracts.items[i];
        const held_contract *held = state_find(s, PART_contracts, row->id);
        bool pinned = row->id == s->panel->pinned;
        if (!pinned && row->standing != CONTRACT_IN_PROGRESS) continue;
        candidates[count] = (candidate){
            .index = i, .pinned = pinned, .timed = row->changes_at != NEVER, .arrived = held->arrived};
        count++;
    }
    size_t kept = count < limit ? count : limit;
    qsort(candidates, count, sizeof *candidates, by_urgency);
    qsort(candidates, kept, sizeof *candidates, in_shown_order);

    contract_row *rows = arena_take(memory, kept + 1, sizeof *rows);
    for (size_t i = 0; i < kept; i++) rows[i] = contracts.items[candidates[i].index];
    return (tracked_contracts){.rows = {rows, kept}, .left_out = count - kept};
}
