#include "common/world/route_smooth.h"

enum { MAX_ROUNDS = 6, MAX_SPLITS = 3, CUT_ATTEMPTS = 3 };
enum { LEFT = 1, RIGHT = -1 };

static const double MARGIN = 0.15, HANGING = 0.03;
static const double TAPER = 0.5; // over which the margin grows from each end of a leg
static const double LEAST_GAIN = 0.15, LEAST_GAIN_PER_METRE = 0.001;

static double leg_length(const world_stance *a, const world_stance *b) {
    return route_map_distance(route_point(a), route_point(b));
}

static const world_stance *last_of(const route_path *path) { return &path->items[path->count - 1]; }

// Walks from `a` to a line `offset` to the left of the leg, and along it. Gives the two ends of that line.
static bool walk_beside(route_legs *l, const world_stance *a, const world_stance *b, double offset,
                        world_stance out[2]) {
    world_vec from = route_point(a), to = route_point(b);
    double length = route_map_distance(from, to);
    world_vec aside = {(from.y - to.y) * offset / length, (to.x - from.x) * offset / length, 0};
    double taper = fmin(TAPER / length, 1.0 / 3);
    return route_legs_recall(l, a, vec_add(route_between(from, to, taper), aside), &out[0]) &&
           route_legs_recall(l, &out[0], vec_add(route_between(from, to, 1 - taper), aside), &out[1]);
}

static bool has_margin(route_legs *l, const world_stance *a, const world_stance *b, int side) {
    world_stance line[2];
    return leg_length(a, b) < MARGIN || walk_beside(l, a, b, side * MARGIN, line);
}

static bool is_roomy(route_legs *l, const world_stance *a, const world_stance *b) {
    return route_legs_join(l, a, b) && has_margin(l, a, b, LEFT) && has_margin(l, a, b, RIGHT);
}

// A far stance that can be walked to straight from `from`, by doubling the distance and then halving it.
static size_t farthest_joined(route_legs *l, const route_path *path, size_t from) {
    size_t good = from + 1, bad = path->count;
    while (good + 1 < bad) {
        size_t tried = bad == path->count ? from + 2 * (good - from) : (good + bad) / 2;
        if (tried >= bad) tried = bad - 1;
        if (route_legs_join(l, &path->items[from], &path->items[tried]))
            good = tried;
        else
            bad = tried;
    }
    return good;
}

// Each pass below adds to `out`, which holds the first stance of `path`.
static void take_short_cuts(route_legs *l, const route_path *path, route_path *out) {
    for (size_t at = 0; at + 1 < path->count;) {
        at = farthest_joined(l, path, at);
        vector_push(out, path->items[at]);
    }
}

// Adds the leg from `a` to `b`, bowed away from whatever it grazes on one side. One that grazes on both sides
// is tried in halves.
static void add_with_margin(route_legs *l, const world_stance *a, const world_stance *b, int splits,
                            route_path *out) {
    bool left = has_margin(l, a, b, LEFT), right = has_margin(l, a, b, RIGHT);
    world_stance line[2], middle;
    if (left != right && walk_beside(l, a, b, (left ? LEFT : RIGHT) * 1.4 * MARGIN, line) &&
        route_legs_join(l, &line[1], b) && is_roomy(l, &line[0], &line[1])) {
        vector_push(out, line[0]);
        vector_push(out, line[1]);
    } else if (!(left && right) && splits && leg_length(a, b) > 4 * TAPER &&
               route_legs_recall(l, a, route_between(route_point(a), route_point(b), 0.5), &middle) &&
               route_legs_join(l, &middle, b)) {
        size_t before = out->count;
        add_with_margin(l, a, &middle, splits - 1, out);
        add_with_margin(l, &middle, b, splits - 1, out);
        if (out->count > before + 2) return;
        out->count = before;
    }
    vector_push(out, *b);
}

static void add_margins(route_legs *l, const route_path *path, route_path *out) {
    for (size_t i = 1; i < path->count; i++)
        add_with_margin(l, &path->items[i - 1], &path->items[i], MAX_SPLITS, out);
}

static void drop_corners(route_legs *l, const route_path *path, route_path *out) {
    for (size_t i = 1; i + 1 < path->count; i++)
        if (!is_roomy(l, last_of(out), &path->items[i + 1])) vector_push(out, path->items[i]);
    vector_push(out, *last_of(path));
}

// Looks for a leg across the corner at `b`, from part of the way back to `a` to part of the way on to `c`.
static bool cut_corner(route_legs *l, const world_stance *a, const world_stance *b, const world_stance *c,
                       world_stance cut[2]) {
    world_vec corner = route_point(b);
    double fraction = 1;
    for (int attempt = 0; attempt < CUT_ATTEMPTS; attempt++) {
        fraction /= 2;
        world_vec from = route_between(corner, route_point(a), fraction);
        world_vec to = route_between(corner, route_point(c), fraction);
        double across = route_map_distance(from, to);
        double gain = route_map_distance(from, corner) + route_map_distance(corner, to) - across;
        if (gain < LEAST_GAIN + LEAST_GAIN_PER_METRE * across) return false;
        if (route_legs_recall(l, b, from, &cut[0]) && route_legs_recall(l, &cut[0], to, &cut[1]) &&
            is_roomy(l, &cut[0], &cut[1]) && route_legs_join(l, a, &cut[0]) && route_legs_join(l, &cut[1], c))
            return true;
    }
    return false;
}

static void cut_corners(route_legs *l, const route_path *path, route_path *out) {
    for (size_t i = 1; i + 1 < path->count; i++) {
        world_stance cut[2];
        if (cut_corner(l, last_of(out), &path->items[i], &path->items[i + 1], cut)) {
            vector_push(out, cut[0]);
            vector_push(out, cut[1]);
        } else {
            vector_push(out, path->items[i]);
        }
    }
    vector_push(out, *last_of(path));
}

// Beside a step and past the top of a ramp, a body hangs above the floor that is under its middle.
static bool hangs(route_legs *l, const world_stance *at) {
    static const world_body pebble = {.radius = 0.02, .lower = 0.02, .upper = 0.02, .step_down = 0.02};
    world_position feet = at->at;
    feet.z += l->body.lower - l->body.radius / at->normal.z; // on the plane that holds the body up
    world_stance under;
    return !world_place(l->world, &pebble, feet, &under, NULL) || under.at.z < feet.z - HANGING;
}

// Whether a body hangs depends on how it came, so a corner there would have a doubtful height.
static world_stance grounded(route_legs *l, const world_stance *a, const world_stance *b,
                             const world_stance *c) {
    enum { RINGS = 4, SPOKES = 8 };
    if (!hangs(l, b)) return *b;
    for (int ring = 1; ring <= RINGS; ring++) {
        for (int spoke = 0; spoke < SPOKES; spoke++) {
            world_stance moved;
            world_vec to = vec_add(route_point(b), route_spoke(spoke, SPOKES, ring * MARGIN));
            if (route_legs_recall(l, b, to, &moved) && !hangs(l, &moved) && route_legs_join(l, a, &moved) &&
                route_legs_join(l, &moved, c))
                return moved;
        }
    }
    return *b;
}

static void ground_corners(route_legs *l, const route_path *path, route_path *out) {
    for (size_t i = 1; i + 1 < path->count; i++)
        vector_push(out, grounded(l, last_of(out), &path->items[i], &path->items[i + 1]));
    vector_push(out, *last_of(path));
}

// Returns whether the pass changed the number of stances.
static bool apply(route_legs *l, void (*pass)(route_legs *l, const route_path *path, route_path *out),
                  route_path *path) {
    if (path->count < 2 || route_legs_cancelled(l)) return false;
    route_path next = {0};
    vector_push(&next, path->items[0]);
    pass(l, path, &next);
    bool changed = next.count != path->count;
    vector_free(path);
    *path = next;
    return changed;
}

void route_smooth(route_legs *l, route_path *path) {
    apply(l, take_short_cuts, path);
    apply(l, take_short_cuts, path);
    apply(l, add_margins, path);
    apply(l, drop_corners, path);
    for (int round = 0; round < MAX_ROUNDS && apply(l, cut_corners, path); round++)
        apply(l, drop_corners, path);
    apply(l, ground_corners, path);
}
