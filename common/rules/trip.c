// Dijkstra's search over the places where a character can appear: the start, and the ends of recalls and
// portals.
#include "common/rules/trip.h"

#include "common/base/vector.h"
#include "common/rules/place.h"

// As metres of running.
static const double PORTAL_COST = 40, RECALL_COST = 150;
static const double DUNGEON_WINDING = 2;
static const double SEA_COST = 100000; // there may be a way round, so it is the last resort

enum { SURFACE = UINT32_MAX, NO_NODE = SIZE_MAX / 2, CHECK_ROUNDS = 64 };

typedef struct {
    const place *place;
    uint32_t area; // SURFACE, or a dungeon's landblock
} spot;

typedef struct {
    spot entrance, exit;    // a recall and the start have no entrance
    const landmark *portal; // or NULL
    const known_recall *recall;
    double cost;
    size_t before; // the node from whose exit it is reached
    bool settled;
} node;

// What a closer look at one walk has added to its cost.
typedef struct {
    const place *from, *to;
    double extra;
} checked_walk;

typedef struct {
    world *geometry;
    node *nodes; // the first is the start
    size_t count;
    VECTOR(checked_walk) checked;
} search;

// A landblock with buildings can hold a dungeon too, which check_walk finds out.
static uint32_t area_of(world *geometry, const place *p) {
    if (!world_is_indoors(p->cell)) return SURFACE;
    arena memory = {0};
    const dat_landblock_info *info =
        geometry ? dat_read_landblock_info(world_dats(geometry), p->cell, &memory, NULL) : NULL;
    bool in_building = info && info->num_cells ? info->buildings.count > 0 : place_is_within_landblock(p);
    arena_free(&memory);
    return in_building ? SURFACE : world_block_of(p->cell);
}

static spot spot_at(world *geometry, const place *p) {
    return (spot){.place = p, .area = area_of(geometry, p)};
}

static search search_new(const trip_start *start, arena *memory) {
    const gazetteer *known = start->known;
    search s = {.geometry = start->geometry, .count = 1};
    size_t portals = 0;
    EACH (const landmark, mark, known->landmarks) portals += mark->destination.cell != 0;
    s.nodes = arena_take(memory, 1 + known->recalls.count + portals, sizeof *s.nodes);
    s.nodes[0].exit = spot_at(s.geometry, &start->from);
    EACH (const known_recall, recall, known->recalls) {
        if (start->no_recalls) break;
        s.nodes[s.count] = (node){.exit = spot_at(s.geometry, &recall->place), .recall = recall};
        s.count++;
    }
    EACH (const landmark, mark, known->landmarks) {
        if (!mark->destination.cell || s.count > TRIP_PORTAL_LIMIT) continue;
        s.nodes[s.count] = (node){.entrance = spot_at(s.geometry, &mark->place),
                                  .exit = spot_at(s.geometry, &mark->destination),
                                  .portal = mark};
        s.count++;
    }
    return s;
}

static const checked_walk *find_checked(const search *s, const place *from, const place *to) {
    EACH (const checked_walk, walk, s->checked)
        if (walk->from == from && walk->to == to) return walk;
    return NULL;
}

// The cost of walking on from a node, or INFINITY if that is no less than `to_beat`.
static double cost_via(const search *s, const node *from, spot to, double to_beat) {
    if (from->exit.area != to.area || !to.place->cell || !from->exit.place->cell) return INFINITY;
    double winding = to.area == SURFACE ? 1 : DUNGEON_WINDING;
    double cost = from->cost + winding * place_distance(from->exit.place, to.place);
    if (!(cost < to_beat)) return INFINITY;
    const checked_walk *checked = find_checked(s, from->exit.place, to.place);
    return checked ? cost + checked->extra : cost;
}

static void search_run(search *s) {
    for (size_t i = 0; i < s->count; i++) {
        node *n = &s->nodes[i];
        n->cost = n->portal ? INFINITY : n->recall ? RECALL_COST : 0;
        n->before = i ? 0 : NO_NODE;
        n->settled = false;
    }
    for (size_t at = 0; at != NO_NODE;) {
        s->nodes[at].settled = true;
        size_t next = NO_NODE;
        for (size_t i = 0; i < s->count; i++) {
            node *n = &s->nodes[i];
            if (n->settled) continue;
            double cost =
                n->portal ? cost_via(s, &s->nodes[at], n->entrance, n->cost) + PORTAL_COST : INFINITY;
            if (cost < n->cost) {
                n->cost = cost;
                n->before = at;
            }
            if (n->cost < (next == NO_NODE ? INFINITY : s->nodes[next].cost)) next = i;
        }
        at = next;
    }
}

typedef struct {
    const trip_goal *goal; // NULL when there is none
    size_t last;           // the node from which it is walked to
    double cost;
} ending;

static ending best_ending(const search *s, trip_goals goals) {
    ending best = {.cost = INFINITY};
    EACH (const trip_goal, goal, goals) {
        spot end = spot_at(s->geometry, &goal->place);
        for (size_t i = 0; i < s->count; i++) {
            double cost = cost_via(s, &s->nodes[i], end, best.cost);
            if (cost < best.cost) best = (ending){.goal = goal, .last = i, .cost = cost};
        }
    }
    return best;
}

static bool crosses_sea(world *geometry, const place *from, const place *to) {
    offset way = place_offset(from, to);
    int samples = (int)fmin(2 * hypot(way.east, way.north) / WORLD_BLOCK_SIZE, 4 * WORLD_BLOCKS);
    arena memory = {0};
    bool sea = false;
    for (int i = 1; i < samples && !sea; i++) {
        world_vec at = {from->x + way.east * i / samples, from->y + way.north * i / samples, 0};
        const dat_landblock *land =
            dat_read_landblock(world_dats(geometry), world_outdoors_at(from->cell, at).cell, &memory, NULL);
        sea = land && terrain_is_sea(land);
        arena_reset(&memory);
    }
    arena_free(&memory);
    return sea;
}

// Whether the walk turns out as it was reckoned.
static bool check_walk(search *s, spot from, const place *to) {
    if (!s->geometry || find_checked(s, from.place, to)) return true;
    checked_walk walk = {.from = from.place, .to = to};
    if (!world_same_space(s->geometry, from.place->cell, to->cell))
        walk.extra = INFINITY;
    else if (from.area == SURFACE && crosses_sea(s->geometry, from.place, to))
        walk.extra = SEA_COST;
    if (walk.extra != 0) vector_push(&s->checked, walk);
    return walk.extra == 0;
}

static bool check_walks(search *s, ending end) {
    bool holds = check_walk(s, s->nodes[end.last].exit, &end.goal->place);
    for (const node *n = &s->nodes[end.last]; n->portal; n = &s->nodes[n->before])
        holds &= check_walk(s, s->nodes[n->before].exit, n->entrance.place);
    return holds;
}

static trip_step step_to(const node *n, const place *from) {
    if (n->recall)
        return (trip_step){
            .kind = STEP_RECALL, .recall = n->recall->to, .name = "", .from = *from, .to = n->recall->place};
    return (trip_step){.kind = STEP_PORTAL,
                       .name = n->portal->name,
                       .id = n->portal->id,
                       .from = *from,
                       .to = n->portal->place,
                       .metres = place_distance(from, &n->portal->place)};
}

static trip trip_of(const search *s, ending end, arena *memory) {
    if (!end.goal) return (trip){.cost = INFINITY};
    trip found = {.count = 1, .cost = end.cost};
    for (size_t at = end.last; at; at = s->nodes[at].before) found.count++;
    trip_step *steps = arena_take(memory, found.count, sizeof *steps);
    const place *last = s->nodes[end.last].exit.place;
    size_t index = found.count - 1;
    steps[index] = (trip_step){.kind = STEP_WALK,
                               .name = end.goal->name,
                               .id = end.goal->id,
                               .from = *last,
                               .to = end.goal->place,
                               .any_height = end.goal->any_height,
                               .metres = place_distance(last, &end.goal->place)};
    for (size_t at = end.last; at; at = s->nodes[at].before) {
        index--;
        steps[index] = step_to(&s->nodes[at], s->nodes[s->nodes[at].before].exit.place);
    }
    for (size_t i = 0; i < found.count; i++) found.metres += steps[i].metres;
    found.items = steps;
    return found;
}

// Only the walks of the best trip so far are looked at closely, and it is searched for again if one fails.
static trip search_for(search *s, trip_goals goals, arena *memory) {
    ending end = best_ending(s, goals);
    for (int round = 0; end.goal && !check_walks(s, end); round++) {
        search_run(s);
        end = round < CHECK_ROUNDS ? best_ending(s, goals) : (ending){0};
    }
    return trip_of(s, end, memory);
}

trip trip_plan(const trip_start *start, trip_goals goals, arena *memory) {
    search s = search_new(start, memory);
    search_run(&s);
    trip found = search_for(&s, goals, memory);
    vector_free(&s.checked);
    return found;
}

void trip_plan_each(const trip_start *start, trip_goals goals, trip *out, arena *memory) {
    search s = search_new(start, memory);
    search_run(&s);
    for (size_t i = 0; i < goals.count; i++)
        out[i] = search_for(&s, (trip_goals){&goals.items[i], 1}, memory);
    vector_free(&s.checked);
}
