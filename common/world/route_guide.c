// The distances come from an A* search that runs from the goal towards the start, and is resumed whenever it
// is asked about an area that it has not reached.
#include "common/world/route_guide.h"

#include "common/world/route_areas.h"

enum { MAX_KEPT_GATES = 60000, LAST_GATES = 4 };

static const double FIRST_PENALTY = 40;
static const double OFF_LINE_COST =
    1e-4; // prefers, of equal ways over the land, that nearest the straight line

// What this route has found out about a gate.
typedef struct {
    float rest;    // to the goal; 0 until a way is found
    uint32_t next; // the gate after it
    float penalty;
    bool settled;
} progress;

struct route_guide {
    route_areas areas;
    VECTOR(progress) gates;
    route_queue open;

    world_vec start, goal;
    uint32_t start_area;
    VECTOR(uint32_t) end_areas;
    bool met_limit;
};

route_guide *route_guide_new(world *w) {
    route_guide *g = memory_allocate(1, sizeof *g);
    g->areas.world = w;
    return g;
}

void route_guide_free(route_guide *g) {
    route_areas_free(&g->areas);
    vector_free(&g->gates);
    vector_free(&g->open);
    vector_free(&g->end_areas);
    free(g);
}

static double distance(world_vec a, world_vec b) { return vec_length(vec_sub(a, b)); }

// Reads an area's gates, and returns the first.
static uint32_t first_gate(route_guide *g, uint32_t area) {
    uint32_t first = route_areas_first_gate(&g->areas, area);
    while (g->gates.count < g->areas.gates.count) vector_push(&g->gates, (progress){0});
    return first;
}

static bool is_end(const route_guide *g, uint32_t area) {
    EACH (const uint32_t, end, g->end_areas)
        if (*end == area) return true;
    return false;
}

// A body can stand a little way into a steep triangle, so the squares at the two ends are open on all sides.
static bool is_open(const route_guide *g, const route_gate *gate) {
    if (!gate->steep) return true;
    return gate->areas[0] == g->start_area || gate->areas[1] == g->start_area || is_end(g, gate->areas[0]) ||
           is_end(g, gate->areas[1]);
}

// Offers each gate of an area the way to the goal through `aim`.
static void relax(route_guide *g, uint32_t area, route_aim aim) {
    for (uint32_t i = first_gate(g, area); i; i = route_areas_next_gate(&g->areas, area, i)) {
        const route_gate *gate = &g->areas.gates.items[i];
        progress *p = &g->gates.items[i];
        if (p->settled || !is_open(g, gate)) continue;
        world_vec point = vec_of(gate->point);
        double rest = aim.rest + distance(point, aim.point) + gate->cost + p->penalty + 0.001;
        if (gate->on_land) {
            double through = route_map_distance(g->start, point) + route_map_distance(point, g->goal);
            if (through > route_map_distance(g->start, g->goal) + ROUTE_MAX_DETOUR) {
                g->met_limit = true;
                continue;
            }
            world_vec on_line =
                route_between(g->start, g->goal, route_nearest_fraction(g->start, g->goal, point));
            rest += OFF_LINE_COST * route_map_distance(point, on_line);
        }
        if (p->rest && p->rest <= rest) continue;
        p->rest = (float)rest;
        p->next = aim.gate;
        route_queue_push(&g->open, rest + distance(point, g->start), i);
    }
}

static route_aim aim_at(const route_guide *g, uint32_t gate) {
    if (!gate) return (route_aim){.point = g->goal};
    return (route_aim){
        .gate = gate, .point = vec_of(g->areas.gates.items[gate].point), .rest = g->gates.items[gate].rest};
}

static void restart(route_guide *g) {
    EACH (progress, p, g->gates) *p = (progress){.penalty = p->penalty};
    g->open.count = 0;
    EACH (const uint32_t, area, g->end_areas) relax(g, *area, aim_at(g, 0));
}

void route_guide_begin(route_guide *g, const world_stance *start, world_vec goal, const route_path *ends,
                       failure *problem) {
    if (g->areas.gates.count > MAX_KEPT_GATES || g->areas.incomplete) {
        route_areas_free(&g->areas);
        vector_free(&g->gates);
    }
    EACH (progress, p, g->gates) p->penalty = 0;
    g->areas.problem = problem;
    g->start = route_point(start);
    g->goal = goal;
    g->met_limit = false;
    g->start_area = route_areas_find(&g->areas, start->at.cell);
    g->end_areas.count = 0;
    EACH (const world_stance, end, *ends) {
        uint32_t area = route_areas_find(&g->areas, end->at.cell);
        if (!is_end(g, area)) vector_push(&g->end_areas, area);
    }
    restart(g);
}

// Returns the gate that it settled, or 0 when the queue's first had been.
static uint32_t settle_next(route_guide *g) {
    uint32_t gate = route_queue_pop(&g->open).item;
    if (g->gates.items[gate].settled) return 0;
    g->gates.items[gate].settled = true;
    for (int side = 0; side < 2; side++) relax(g, g->areas.gates.items[gate].areas[side], aim_at(g, gate));
    return gate;
}

static void keep_nearer(route_aim aim, world_vec from, route_aim *best, double *least) {
    double total = distance(from, aim.point) + aim.rest;
    if (total >= *least) return;
    *least = total;
    *best = aim;
}

// Whether it lies between two squares that can be walked into from every side.
static bool is_in_open_land(const route_guide *g, uint32_t gate) {
    int open_edges = 0;
    for (int side = 0; side < 2; side++) {
        uint32_t area = g->areas.gates.items[gate].areas[side];
        for (uint32_t i = g->areas.areas.items[area].first_gate; i;
             i = route_areas_next_gate(&g->areas, area, i))
            open_edges += g->areas.gates.items[i].on_land && !g->areas.gates.items[i].cost;
    }
    return open_edges == 2 * 4;
}

// The middles of edges can lie on the wrong side of a house, so near a door or the goal they are left out.
static route_aim past_open_land(const route_guide *g, route_aim aim) {
    route_aim later = aim;
    for (int i = 0; i < LAST_GATES && g->areas.gates.items[later.gate].on_land; i++)
        later = route_guide_after(g, later);
    if (g->areas.gates.items[later.gate].on_land) return aim;
    for (route_aim passed = aim; passed.gate != later.gate; passed = route_guide_after(g, passed))
        if (!is_in_open_land(g, passed.gate)) return aim;
    return later;
}

bool route_guide_aim(route_guide *g, const world_stance *from, route_aim *out) {
    uint32_t area = route_areas_find(&g->areas, from->at.cell);
    if (is_end(g, area)) {
        *out = aim_at(g, 0);
        return true;
    }
    world_vec point = route_point(from);
    double least = INFINITY;
    bool has_gate = false;
    for (uint32_t i = first_gate(g, area); i; i = route_areas_next_gate(&g->areas, area, i)) {
        if (is_open(g, &g->areas.gates.items[i])) has_gate = true;
        if (g->gates.items[i].settled) keep_nearer(aim_at(g, i), point, out, &least);
    }
    // No gate that is still unsettled can do better than the first in the queue.
    double to_start = distance(point, g->start);
    while (has_gate && g->open.count && g->open.items[0].cost - to_start < least) {
        uint32_t settled = settle_next(g);
        const route_gate *gate = &g->areas.gates.items[settled];
        if (settled && (gate->areas[0] == area || gate->areas[1] == area))
            keep_nearer(aim_at(g, settled), point, out, &least);
    }
    if (least == INFINITY) return false;
    *out = past_open_land(g, *out);
    return true;
}

route_aim route_guide_after(const route_guide *g, route_aim aim) {
    return aim_at(g, aim.gate ? g->gates.items[aim.gate].next : 0);
}

void route_guide_penalize(route_guide *g, uint32_t gate) {
    progress *p = &g->gates.items[gate];
    p->penalty = (float)fmin(fmax(FIRST_PENALTY, 4 * p->penalty), 4 * ROUTE_MAX_DETOUR);
    restart(g);
}

bool route_guide_met_limit(const route_guide *g) { return g->met_limit; }
