// Weighted A*, with the guide's distances as its estimate. From each place it can stride straight to the
// guide's next gate, or step to a neighbour on the grid, and a move is walked only when its turn comes. So it
// strides through open country and corridors, and feels its way only round what stops it.
//
// When it stops gaining, the gate that it cannot get to is penalized, and a flood from the goal gets a turn:
// that proves quickly that a goal is shut in.
#include "common/world/route_search.h"

#include "common/world/route_tree.h"

enum { FIRST_PATIENCE = 1200 };
enum { MOVE_STRIDE = ROUTE_DIRECTIONS, MOVES };
enum { STRIDE_EVERY = 3 }; // nodes of the grid
enum { DETOUR_GATES = 6 }; // how far ahead a remembered detour may end

static const double WEIGHT = 2;
static const double AT_GATE = 0.75;
static const double STRIDE_BAND = 8; // no strides from nodes this much further from the goal than the best
static const double NEAR_GOAL = 1.5;
static const double NO_AIM = 1e5; // the estimate where the guide knows no way

typedef struct {
    route_legs *legs;
    route_guide *guide;
    const route_goal *goal;

    route_tree tree;
    route_queue open; // of node * MOVES + move
    uint32_t arrival;

    double best;        // the least estimate so far
    uint32_t best_gate; // what that node was heading for
    size_t best_at;     // how many nodes there were then
    size_t patience;    // how many more make a stall

    route_tree flood; // from the goal
    uint32_t flooded; // its last node whose steps have been tried
} search;

static double distance(world_vec a, world_vec b) { return vec_length(vec_sub(a, b)); }

static route_aim aim_from(search *s, const world_stance *stance) {
    route_aim aim;
    if (!route_guide_aim(s->guide, stance, &aim)) return (route_aim){.point = s->goal->point, .rest = NO_AIM};
    while (aim.gate && distance(route_point(stance), aim.point) < AT_GATE)
        aim = route_guide_after(s->guide, aim);
    return aim;
}

static void queue_move(search *s, uint32_t node, int move, route_aim aim) {
    const route_node *n = &s->tree.nodes.items[node];
    world_vec from = route_point(&n->stance);
    world_vec to = move == MOVE_STRIDE ? aim.point : route_tree_neighbour(from, move);
    if (move != MOVE_STRIDE && route_tree_at(&s->tree, to)) return;
    double cost = n->walked + route_map_distance(from, to) + WEIGHT * (distance(to, aim.point) + aim.rest);
    route_queue_push(&s->open, cost, node * MOVES + move);
}

static void note_progress(search *s, double estimate, uint32_t gate) {
    if (estimate >= s->best) return;
    s->best = estimate;
    s->best_gate = gate;
    s->best_at = s->tree.nodes.count;
}

static void open_node(search *s, uint32_t node) {
    const route_node *n = &s->tree.nodes.items[node];
    if (route_goal_is_met(s->goal, &n->stance)) {
        s->arrival = node;
        return;
    }
    route_aim aim = aim_from(s, &n->stance);
    world_vec point = route_point(&n->stance);
    double estimate = distance(point, aim.point) + aim.rest;
    note_progress(s, estimate, aim.gate);
    bool stride_due = node % STRIDE_EVERY == 0 && estimate < s->best + STRIDE_BAND;
    if (n->at_gate || !n->parent || stride_due ||
        distance(point, s->goal->point) < s->goal->reach + NEAR_GOAL)
        queue_move(s, node, MOVE_STRIDE, aim);
    for (int direction = 0; direction < ROUTE_DIRECTIONS; direction++) queue_move(s, node, direction, aim);
}

static bool stride_to(search *s, uint32_t node, route_aim aim) {
    route_node from = s->tree.nodes.items[node];
    world_vec to = aim.gate ? aim.point : route_goal_approach(s->goal, route_point(&from.stance));
    if (aim.gate && route_tree_at(&s->tree, to)) return false;
    world_stance end;
    bool clear = from.at_gate ? route_legs_recall(s->legs, &from.stance, to, &end)
                              : route_legs_walk(s->legs, &from.stance, to, &end);
    if (!clear) return false;
    if (route_tree_at(&s->tree, route_point(&end)) && !route_goal_is_met(s->goal, &end)) return false;
    uint32_t added = route_tree_add(&s->tree, node, &end);
    s->tree.nodes.items[added].at_gate = true;
    open_node(s, added);
    return true;
}

// Goes the way that an earlier route found from this gate to that one.
static bool follow_detour(search *s, uint32_t node, route_aim aim) {
    route_detour detour = route_legs_detour(s->legs, &s->tree.nodes.items[node].stance, aim.point);
    if (!detour.count || route_tree_at(&s->tree, route_point(&detour.items[detour.count - 1]))) return false;
    for (size_t i = 0; i + 1 < detour.count; i++) node = route_tree_pass(&s->tree, node, &detour.items[i]);
    node = route_tree_add(&s->tree, node, &detour.items[detour.count - 1]);
    s->tree.nodes.items[node].at_gate = true;
    open_node(s, node);
    return true;
}

// Something may stand in the gate itself, so the one after it is tried too.
static void stride(search *s, uint32_t node) {
    route_aim aim = aim_from(s, &s->tree.nodes.items[node].stance);
    if (stride_to(s, node, aim)) return;
    if (aim.gate && stride_to(s, node, route_guide_after(s->guide, aim))) return;
    for (int i = 0; i < DETOUR_GATES && aim.gate && s->tree.nodes.items[node].at_gate; i++) {
        if (follow_detour(s, node, aim)) return;
        aim = route_guide_after(s->guide, aim);
    }
}

static void make_next_move(search *s) {
    uint32_t item = route_queue_pop(&s->open).item;
    uint32_t node = item / MOVES;
    int move = (int)(item % MOVES);
    if (move == MOVE_STRIDE) {
        stride(s, node);
        return;
    }
    size_t first_new = s->tree.nodes.count;
    route_tree_step(&s->tree, s->legs, node, move);
    for (size_t i = first_new; i < s->tree.nodes.count; i++) open_node(s, (uint32_t)i);
}

// Arrives by way of the flood, if the search has come to the same place as this node of it.
static void meet(search *s, uint32_t flooded) {
    const route_node *flood = s->flood.nodes.items;
    uint32_t node = route_tree_at(&s->tree, route_point(&flood[flooded].stance));
    if (!node || !route_legs_join_once(s->legs, &s->tree.nodes.items[node].stance, &flood[flooded].stance))
        return;
    for (uint32_t i = flooded; i; i = flood[i].parent)
        node = route_tree_pass(&s->tree, node, &flood[i].stance);
    s->arrival = node;
}

// Floods `count` more nodes from the goal. False when there are no more, and none of them met the search.
static bool flood_from_goal(search *s, size_t count) {
    for (size_t i = 0; i < count && !s->arrival; i++) {
        s->flooded++;
        if (s->flooded == s->flood.nodes.count) return false;
        meet(s, s->flooded);
        for (int direction = 0; direction < ROUTE_DIRECTIONS; direction++)
            route_tree_step(&s->flood, s->legs, s->flooded, direction);
    }
    return true;
}

// Queues the waiting moves again by the guide's new distances.
static void requeue(search *s) {
    route_queue waiting = s->open;
    s->open = (route_queue){0};
    s->best = INFINITY;
    EACH (const route_queued, queued, waiting) {
        uint32_t node = queued->item / MOVES;
        const route_node *n = &s->tree.nodes.items[node];
        route_aim aim = aim_from(s, &n->stance);
        note_progress(s, distance(route_point(&n->stance), aim.point) + aim.rest, aim.gate);
        int move = (int)(queued->item % MOVES);
        queue_move(s, node, move, aim);
        if (n->at_gate && move == 0) queue_move(s, node, MOVE_STRIDE, aim);
    }
    vector_free(&waiting);
}

static route_outcome run(search *s) {
    size_t limit = s->legs->request->search_limit ? s->legs->request->search_limit : ROUTE_SEARCH_LIMIT;
    while (!s->arrival) {
        if (route_legs_cancelled(s->legs)) return ROUTE_CANCELLED;
        if (!s->open.count) return ROUTE_NO_WAY;
        if (s->tree.nodes.count + s->flood.nodes.count > limit) return ROUTE_TOO_FAR;
        make_next_move(s);
        if (s->arrival || s->tree.nodes.count - s->best_at < s->patience) continue;

        if (!flood_from_goal(s, s->patience / 2)) return ROUTE_NO_WAY;
        if (s->best_gate && !s->arrival) {
            route_guide_penalize(s->guide, s->best_gate);
            requeue(s);
        }
        s->best_at = s->tree.nodes.count;
        s->patience += FIRST_PATIENCE / 8;
    }
    return ROUTE_FOUND;
}

// Reads the way back from the arrival, and keeps its detours from gate to gate for later routes.
static void trace(search *s, route_path *out) {
    const route_node *nodes = s->tree.nodes.items;
    size_t count = 0;
    for (uint32_t i = s->arrival; i; i = nodes[i].parent) count++;
    out->count = 0;
    vector_extend(out, count);
    size_t later_gate = 0;
    for (uint32_t i = s->arrival; i; i = nodes[i].parent) {
        count--;
        out->items[count] = nodes[i].stance;
        if (!nodes[i].at_gate || i == s->arrival) continue;
        if (later_gate > count + 1)
            route_legs_keep_detour(s->legs, &nodes[i].stance,
                                   (route_detour){out->items + count + 1, later_gate - count});
        later_gate = count;
    }
}

route_outcome route_search(route_legs *l, route_guide *g, const world_stance *start, const route_goal *goal,
                           const route_path *ends, route_path *out) {
    route_aim first;
    route_guide_begin(g, start, goal->point, ends, &l->problem);
    if (!route_guide_aim(g, start, &first)) return route_guide_met_limit(g) ? ROUTE_TOO_FAR : ROUTE_NO_WAY;

    search s = {.legs = l,
                .guide = g,
                .goal = goal,
                .best = INFINITY,
                .patience = FIRST_PATIENCE,
                .flood = {.reversible = true}};
    EACH (const world_stance, end, *ends) route_tree_add(&s.flood, 0, end);
    open_node(&s, route_tree_add(&s.tree, 0, start));
    route_outcome outcome = run(&s);
    if (outcome == ROUTE_FOUND) trace(&s, out);
    route_tree_free(&s.tree);
    route_tree_free(&s.flood);
    vector_free(&s.open);
    return outcome;
}
