// The nearest goal next, and then single stops are moved for as long as that shortens the whole.
#include "common/rules/tour.h"

static const double NO_WAY = 1e9; // finite, so that sums can be compared

typedef struct {
    size_t count; // of goals; as an origin, this index is the start
    trip *trips;  // by origin, then by goal
} trip_table;

static const trip *trip_between(const trip_table *t, size_t from, size_t to) {
    return &t->trips[from * t->count + to];
}

static double cost_between(const trip_table *t, size_t from, size_t to) {
    return to == t->count ? 0 : fmin(trip_between(t, from, to)->cost, NO_WAY);
}

static trip_table table_of(const trip_start *start, trip_goals goals, arena *memory) {
    trip_table t = {.count = goals.count};
    t.trips = arena_take(memory, (t.count + 1) * t.count, sizeof *t.trips);
    for (size_t from = 0; from <= t.count; from++) {
        trip_start origin = *start;
        if (from < t.count) origin.from = goals.items[from].place;
        trip_plan_each(&origin, goals, &t.trips[from * t.count], memory);
    }
    return t;
}

// `order` has the start before the goals, and again after them, where it stands for the end.
static void order_greedily(const trip_table *t, size_t *order) {
    for (size_t at = 1; at <= t->count; at++) {
        size_t best = at;
        for (size_t i = at; i <= t->count; i++)
            if (cost_between(t, order[at - 1], order[i]) < cost_between(t, order[at - 1], order[best]))
                best = i;
        size_t chosen = order[best];
        order[best] = order[at];
        order[at] = chosen;
    }
}

static double detour(const trip_table *t, size_t before, size_t stop, size_t after) {
    return cost_between(t, before, stop) + cost_between(t, stop, after) - cost_between(t, before, after);
}

// Takes one stop out and puts it back where it adds least. True if that is elsewhere.
static bool move_stop(const trip_table *t, size_t *order, size_t at) {
    size_t stop = order[at];
    memmove(&order[at], &order[at + 1], (t->count + 1 - at) * sizeof *order);
    size_t best = at;
    double least = detour(t, order[at - 1], stop, order[at]) - 1;
    for (size_t i = 1; i <= t->count; i++) {
        double added = detour(t, order[i - 1], stop, order[i]);
        if (added >= least) continue;
        least = added;
        best = i;
    }
    memmove(&order[best + 1], &order[best], (t->count + 1 - best) * sizeof *order);
    order[best] = stop;
    return best != at;
}

static tour_stop *stops_in(const trip_table *t, const size_t *order, arena *memory) {
    tour_stop *stops = arena_take(memory, t->count, sizeof *stops);
    size_t reached = 0;
    size_t unreached = t->count;
    size_t from = t->count;
    for (size_t at = 1; at <= t->count; at++) {
        const trip *way = trip_between(t, from, order[at]);
        if (!way->count) {
            unreached--;
            stops[unreached] = (tour_stop){.contract = (uint32_t)order[at]};
            continue;
        }
        stops[reached] = (tour_stop){.contract = (uint32_t)order[at],
                                     .reachable = true,
                                     .metres = way->metres,
                                     .teleports = (uint32_t)way->count - 1};
        reached++;
        from = order[at];
    }
    return stops;
}

tour_stop *tour_plan(const trip_start *start, trip_goals goals, arena *memory) {
    trip_table t = table_of(start, goals, memory);
    size_t *order = arena_take(memory, t.count + 2, sizeof *order);
    for (size_t i = 0; i < t.count; i++) order[i + 1] = i;
    order[0] = t.count;
    order[t.count + 1] = t.count;
    order_greedily(&t, order);
    for (bool improved = true; improved;) {
        improved = false;
        for (size_t at = 1; at <= t.count; at++) improved |= move_stop(&t, order, at);
    }
    return stops_in(&t, order, memory);
}
