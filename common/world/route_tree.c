#include "common/world/route_tree.h"

#include "common/world/route_gaps.h"

// Steps on the grid get through a gap, however it is turned, that is this much wider than the body.
static const double GRID = 0.5, GAP_SLACK = 0.72;
static const double GAP_GRID = 0.1; // a second, finer grid keeps the nodes in gaps apart
static const double SAME_LEVEL = 0.6;

// How far north in its square a node lies. At a half, diagonal steps would pass through the terrain's
// vertices, where two walkable triangles can touch with no room between them.
static const double NODE_NORTH = 0.29;

void route_tree_free(route_tree *t) {
    vector_free(&t->nodes);
    route_map_free(&t->squares);
}

static uint64_t square_of(world_vec point, double grid) {
    uint64_t x = (uint32_t)(int32_t)floor(point.x / grid), y = (uint32_t)(int32_t)floor(point.y / grid);
    return (x << 32 | y) << 1 | (grid < GRID);
}

static uint32_t node_at(const route_tree *t, world_vec point, double grid) {
    for (uint32_t i = route_map_get(&t->squares, square_of(point, grid)); i;
         i = t->nodes.items[i].same_square)
        if (fabs(t->nodes.items[i].stance.at.z - point.z) < SAME_LEVEL) return i;
    return 0;
}

uint32_t route_tree_at(const route_tree *t, world_vec point) { return node_at(t, point, GRID); }

uint32_t route_tree_pass(route_tree *t, uint32_t parent, const world_stance *stance) {
    if (!t->nodes.count) vector_push(&t->nodes, (route_node){0});
    route_node node = {.stance = *stance, .parent = parent};
    const route_node *before = &t->nodes.items[parent];
    if (parent)
        node.walked =
            before->walked + (float)route_map_distance(route_point(&before->stance), route_point(stance));
    vector_push(&t->nodes, node);
    return (uint32_t)t->nodes.count - 1;
}

static uint32_t add(route_tree *t, uint32_t parent, const world_stance *stance, double grid) {
    uint64_t square = square_of(route_point(stance), grid);
    uint32_t added = route_tree_pass(t, parent, stance);
    t->nodes.items[added].same_square = route_map_get(&t->squares, square);
    route_map_set(&t->squares, square, added);
    return added;
}

uint32_t route_tree_add(route_tree *t, uint32_t parent, const world_stance *stance) {
    return add(t, parent, stance, GRID);
}

world_vec route_tree_neighbour(world_vec from, int direction) {
    static const int east[ROUTE_DIRECTIONS] = {0, 1, 0, -1, 1, 1, -1, -1};
    static const int north[ROUTE_DIRECTIONS] = {1, 0, -1, 0, 1, -1, -1, 1};
    return (world_vec){(floor(from.x / GRID) + east[direction] + 0.5) * GRID,
                       (floor(from.y / GRID) + north[direction] + NODE_NORTH) * GRID, from.z};
}

static bool walk(const route_tree *t, route_legs *l, const world_stance *from, world_vec to,
                 world_stance *end) {
    if (!route_legs_walk(l, from, to, end)) return false;
    return !t->reversible || route_legs_join_once(l, end, from);
}

static world_vec on_centre_line(const route_gap *gap, double ahead, double z) {
    world_vec point = vec_add(gap->middle, vec_scale(gap->along, ahead));
    return (world_vec){point.x, point.y, z};
}

// Gets onto a gap's centre line by a sidestep, or else just before the gap.
static bool line_up(const route_tree *t, route_legs *l, const world_stance *from, const route_gap *gap,
                    world_stance *out) {
    double ahead = vec_dot(vec_sub(route_point(from), gap->middle), gap->along);
    return walk(t, l, from, on_centre_line(gap, ahead, from->at.z), out) ||
           walk(t, l, from, on_centre_line(gap, copysign(GRID / 2, ahead), from->at.z), out);
}

// Walks along the centre line to one side of the gap: a whole step past its middle, or else half of one.
// False when that leads nowhere new.
static bool pass_gap(const route_tree *t, route_legs *l, const world_stance *from, const route_gap *gap,
                     int side, world_stance *out) {
    for (int halves = 2; halves > 0; halves--) {
        world_vec to = on_centre_line(gap, side * halves * GRID / 2, from->at.z);
        if (node_at(t, to, GAP_GRID)) return false;
        if (walk(t, l, from, to, out)) return !node_at(t, route_point(out), GAP_GRID);
    }
    return false;
}

static void try_gap(route_tree *t, route_legs *l, uint32_t from, const route_gap *gap) {
    world_stance start = t->nodes.items[from].stance, lined_up, end;
    if (!line_up(t, l, &start, gap, &lined_up)) return;
    uint32_t turn = route_map_distance(route_point(&start), route_point(&lined_up)) < 1e-6 ? from : 0;
    for (int side = -1; side <= 1; side += 2) {
        if (!pass_gap(t, l, &lined_up, gap, side, &end)) continue;
        if (!turn) {
            turn = route_tree_pass(t, from, &lined_up);
            t->nodes.items[turn].gaps_tried = true;
        }
        add(t, turn, &end, GAP_GRID);
    }
}

void route_tree_step(route_tree *t, route_legs *l, uint32_t from, int direction) {
    world_stance start = t->nodes.items[from].stance, end;
    world_vec to = route_tree_neighbour(route_point(&start), direction);
    if (route_tree_at(t, to)) return;
    if (walk(t, l, &start, to, &end)) {
        if (!route_tree_at(t, route_point(&end))) route_tree_add(t, from, &end);
        return;
    }
    if (t->nodes.items[from].gaps_tried) return;
    t->nodes.items[from].gaps_tried = true;
    route_gaps gaps = route_gaps_near(l, &start, GAP_SLACK);
    for (size_t i = 0; i < gaps.count; i++) try_gap(t, l, from, &gaps.items[i]);
}
