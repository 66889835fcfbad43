// The server rests the lower sphere on the plane of any walkable polygon that the sphere touches, even past
// that polygon's edge. That is how a body climbs a step, and why it hangs in the air at the top of a ramp. It
// then refuses the place if either sphere overlaps anything, or if no floor is nearly under the centre.
//
// The rules here give the same heights, and refuse a little sooner.
#include "common/world/contact.h"

#define TOUCH 0.0002      // the overlap that the server overlooks, in metres
#define WALL_MARGIN 0.004 // covers how far a corner can reach between two spots of a step
#define FLUSH 0.002       // an edge this little above a floor's plane belongs to the floor
#define AT_REST 0.01      // a position from the server is this close to its floor
#define STEP_TOLERANCE 0.01

// In radii. A floor is felt for a little further out than a wall is kept, so that a step is found before its
// riser.
#define FEELER 1.042
#define OVERHANG 0.42 // how far the centre may be past the edge of a floor
#define CORNER 0.1    // and how near to its corner
#define SERVER_OVERHANG 0.51

static double probe_of(const world_body *body) { return CONTACT_PROBE * body->step_down; }
double contact_reach(const world_body *body) { return 1.5 * body->radius; }

double contact_depth(const world_body *body) {
    return 2 * probe_of(body) + 2 * body->step_up + body->upper - body->lower + 2 * body->radius;
}

static bool counts(const contact_scene *scene, const world_solid *solid) {
    return scene->outdoors || solid->source != WORLD_FROM_SHELL;
}

static bool is_floor(const contact_scene *scene, const world_solid *solid) {
    bool walkable = solid->kind == WORLD_CYLINDER || solid->normal.z >= WORLD_WALKABLE_NORMAL_Z;
    return walkable && counts(scene, solid);
}

static world_vec floor_normal(const world_solid *floor) {
    return floor->kind == WORLD_CYLINDER ? (world_vec){0, 0, 1} : floor->normal;
}

static double height_over(const world_solid *polygon, world_vec point) {
    return vec_dot(polygon->normal, vec_sub(point, polygon->center));
}

// Where the centre is when a sphere of `radius` at this x and y rests on the floor's plane.
static double rest_height(const world_solid *floor, world_vec at, double radius) {
    if (floor->kind == WORLD_CYLINDER) return floor->center.z + floor->height + radius;
    return at.z + (radius - height_over(floor, at)) / floor->normal.z;
}

static double terrain_rest_height(const contact_scene *scene) {
    return scene->ground.z + scene->body->radius - scene->ground.water_depth / scene->ground.normal.z;
}

static world_vec nearest_on_polygon(const world_solid *polygon, world_vec point) {
    world_vec nearest = vec_sub(point, vec_scale(polygon->normal, height_over(polygon, point)));
    double least = INFINITY;
    for (size_t i = 0; i < polygon->corner_count; i++) {
        world_vec a = polygon->corners[(i ? i : polygon->corner_count) - 1];
        world_vec edge = vec_sub(polygon->corners[i], a), way = vec_sub(point, a);
        if (vec_dot(vec_cross(polygon->normal, edge), way) >= 0) continue;
        double along = vec_dot(way, edge) / vec_dot(edge, edge);
        if (along < 0) along = 0;
        if (along > 1) along = 1;
        world_vec gap = vec_sub(way, vec_scale(edge, along));
        if (vec_dot(gap, gap) >= least) continue;
        least = vec_dot(gap, gap);
        nearest = vec_sub(point, gap);
    }
    return nearest;
}

static double distance_from_side(const world_solid *cylinder, world_vec point) {
    world_vec way = vec_sub(point, cylinder->center);
    return sqrt(way.x * way.x + way.y * way.y) - cylinder->radius;
}

// The server gives a cylinder square shoulders: the distance is the greater of that across and that up or
// down.
static double distance_to(const world_solid *solid, world_vec point) {
    if (solid->kind == WORLD_POLYGON) return vec_length(vec_sub(point, nearest_on_polygon(solid, point)));
    if (solid->kind == WORLD_SPHERE) return vec_length(vec_sub(point, solid->center)) - solid->radius;
    double across = distance_from_side(solid, point);
    double along = fabs(point.z - solid->center.z - solid->height / 2) - solid->height / 2;
    return across > along ? across : along;
}

static bool is_within(const world_solid *solid, world_vec point, double distance) {
    world_box around = box_grown((world_box){point, point}, distance);
    if (!box_overlaps(&solid->bounds, &around)) return false;
    if (solid->kind == WORLD_POLYGON && fabs(height_over(solid, point)) >= distance) return false;
    return distance_to(solid, point) < distance;
}

// Lifts the body onto every floor that a sphere of `feeler` touches on its way up, as high as `ceiling`.
static bool lift(const contact_scene *scene, contact_rest *rest, double feeler, double ceiling) {
    double radius = scene->body->radius;
    bool lifted = scene->outdoors && terrain_rest_height(scene) > rest->center.z + TOUCH;
    if (lifted) {
        rest->center.z = terrain_rest_height(scene);
        rest->normal = scene->ground.normal;
        feeler = FEELER * radius;
    }
    for (bool again = true; again;) {
        again = false;
        for (size_t i = 0; i < scene->count; i++) {
            const world_solid *floor = scene->solids[i];
            if (!is_floor(scene, floor)) continue;
            double height = rest_height(floor, rest->center, radius);
            if (height <= rest->center.z + TOUCH || height > ceiling) continue;
            if (!is_within(floor, rest->center, feeler)) continue;
            rest->center.z = height;
            rest->normal = floor_normal(floor);
            feeler = FEELER * radius;
            lifted = true;
            again = true;
        }
    }
    return lifted;
}

// From where the last floor's plane leads, steps up onto what the body touches, else down to what is below.
static bool settle(const contact_scene *scene, contact_rest *rest) {
    const world_body *body = scene->body;
    double probe = probe_of(body), start = rest->center.z;
    if (lift(scene, rest, FEELER * body->radius, start + 1.5 * body->step_up)) return true;
    for (int tries = 1; tries <= 2; tries++) {
        rest->center.z = start - tries * probe;
        if (lift(scene, rest, body->radius - TOUCH, start + probe / 2)) return true;
    }
    return false;
}

static bool is_nearly_under(const world_solid *floor, world_vec center, double overhang, double radius) {
    if (floor->kind == WORLD_CYLINDER) return distance_from_side(floor, center) < radius;
    world_vec below = {center.x, center.y, rest_height(floor, center, 0)};
    return is_within(floor, below, overhang);
}

// The server lets the centre hang over the side of a polygon. Going round the sides in order, it allows a
// corner only if it comes to it before any side that the centre is past.
static bool bears(const world_solid *floor, world_vec center, double radius) {
    if (floor->kind == WORLD_CYLINDER) return distance_from_side(floor, center) < radius;
    world_vec below = {center.x, center.y, rest_height(floor, center, 0)};
    double overhang = OVERHANG * radius;
    for (size_t i = 0; i < floor->corner_count; i++) {
        world_vec a = floor->corners[(i ? i : floor->corner_count) - 1];
        world_vec edge = vec_sub(floor->corners[i], a), way = vec_sub(below, a);
        double inside = vec_dot(vec_cross(floor->normal, edge), way);
        if (inside >= 0 && vec_dot(way, way) < overhang * overhang) return true;
        if (inside >= -TOUCH) continue;
        double length = vec_length(edge), along = vec_dot(way, edge) / length;
        if (-inside / length > overhang || along < CORNER * radius || along > length - CORNER * radius)
            return false;
    }
    return true;
}

static bool is_supported(const contact_scene *scene, world_vec center) {
    double radius = scene->body->radius, lowest = center.z - 0.97 * probe_of(scene->body);
    bool on_terrain = scene->outdoors && scene->ground.normal.z >= WORLD_WALKABLE_NORMAL_Z;
    if (on_terrain && terrain_rest_height(scene) > lowest) return true;
    for (size_t i = 0; i < scene->count; i++) {
        const world_solid *floor = scene->solids[i];
        if (!is_floor(scene, floor)) continue;
        double height = rest_height(floor, center, radius);
        if (height <= lowest || height > center.z + FLUSH) continue;
        if (bears(floor, center, radius)) return true;
    }
    return false;
}

// Whether the lower sphere comes near a solid only where that is flush with a floor which the sphere is on or
// about to be on, as the top of a riser is.
static bool is_underfoot(const contact_scene *scene, const world_solid *solid, world_vec center) {
    double radius = scene->body->radius;
    if (is_floor(scene, solid) && rest_height(solid, center, radius) <= center.z + 2 * TOUCH) return true;
    if (solid->kind != WORLD_POLYGON) return false;
    world_vec nearest = nearest_on_polygon(solid, center);
    for (size_t i = 0; i < scene->count; i++) {
        const world_solid *floor = scene->solids[i];
        if (floor->kind != WORLD_POLYGON || !is_floor(scene, floor)) continue;
        if (height_over(floor, nearest) > FLUSH || height_over(floor, center) < radius - 2 * TOUCH) continue;
        if (is_within(floor, center, FEELER * radius)) return true;
    }
    return false;
}

// A sphere that the server left within the margin may move along the solid, and one that overlaps it only
// away.
static bool runs_into(const world_solid *solid, world_vec from, world_vec to, double radius) {
    double before = distance_to(solid, from), after = distance_to(solid, to);
    if (before >= radius + WALL_MARGIN) return true;
    return after < radius - TOUCH && after <= before;
}

static const world_solid *first_in_the_way(const contact_scene *scene, world_vec from, world_vec to) {
    double radius = scene->body->radius, kept = radius + WALL_MARGIN;
    world_vec neck = {0, 0, scene->body->upper - scene->body->lower};
    world_vec head = vec_add(to, neck);
    for (size_t i = 0; i < scene->count; i++) {
        const world_solid *solid = scene->solids[i];
        if (!counts(scene, solid)) continue;
        if (neck.z && is_within(solid, head, kept) && runs_into(solid, vec_add(from, neck), head, radius))
            return solid;
        if (!is_within(solid, to, kept) || is_underfoot(scene, solid, to)) continue;
        if (runs_into(solid, from, to, radius)) return solid;
    }
    return NULL;
}

static bool is_steep_slope(const world_solid *solid) {
    return solid->normal.z > 0.3 && solid->normal.z < WORLD_WALKABLE_NORMAL_Z;
}

static contact_verdict stopped_by(const world_solid *solid) {
    if (solid->source == WORLD_FROM_OBSTACLE) return (contact_verdict){WORLD_OBSTACLE, solid};
    return (contact_verdict){is_steep_slope(solid) ? WORLD_STEEP : WORLD_WALL, solid};
}

// Names what stops a body that finds no footing at `center`: what it would run into, else what is below.
static contact_verdict refusal(const contact_scene *scene, world_vec from, world_vec center,
                               world_blocker otherwise) {
    const world_solid *solid = first_in_the_way(scene, from, center);
    if (solid) return stopped_by(solid);
    bool steep = scene->outdoors && scene->ground.normal.z < WORLD_WALKABLE_NORMAL_Z &&
                 terrain_rest_height(scene) > center.z - 2 * probe_of(scene->body);
    for (size_t i = 0; i < scene->count && otherwise == WORLD_DROP; i++)
        steep |= is_steep_slope(scene->solids[i]) &&
                 is_within(scene->solids[i], center, contact_reach(scene->body));
    return (contact_verdict){.blocker = steep ? WORLD_STEEP : otherwise};
}

// Whether the edge of a floor that holds the centre at `high` is more than `step` above the feet of a body at
// `low`. The higher it is over the centre, the wider is the strip in which the sphere touches the riser but
// not the floor, and a tick of the server's that ends there is refused.
static bool is_too_tall(const contact_scene *scene, world_vec low, double high, double step) {
    double radius = scene->body->radius;
    if (high - low.z < 0.1 * radius) return false;
    for (size_t i = 0; i < scene->count; i++) {
        const world_solid *floor = scene->solids[i];
        if (!is_floor(scene, floor) || fabs(rest_height(floor, low, radius) - high) > AT_REST) continue;
        if (!is_within(floor, low, contact_reach(scene->body))) continue;
        double edge = floor->kind == WORLD_CYLINDER ? high - radius : nearest_on_polygon(floor, low).z;
        if (edge - (low.z - radius) > step + STEP_TOLERANCE) return true;
    }
    return false;
}

// Past the top of a ramp, the body sinks by more than a step to a floor that is flush with it. Off the side
// of one, the server can refuse such a fall, and a shorter one onto a slope.
static bool falls_too_far(const contact_scene *scene, double high, const contact_rest *low) {
    const world_body *body = scene->body;
    double fall = high - low->center.z;
    bool long_fall = fall > body->step_down * sqrt(low->normal.z) + STEP_TOLERANCE;
    return fall > probe_of(body) ||
           is_too_tall(scene, low->center, high, body->step_down * (long_fall ? 0.25 : 1));
}

contact_verdict contact_move(const contact_scene *scene, const contact_rest *from, double x, double y,
                             contact_rest *out) {
    const world_body *body = scene->body;
    world_vec start = from->center, ahead = {x, y, start.z};
    ahead.z -= (from->normal.x * (x - start.x) + from->normal.y * (y - start.y)) / from->normal.z;
    *out = (contact_rest){.center = ahead, .normal = from->normal};
    if (!settle(scene, out)) return refusal(scene, start, ahead, WORLD_DROP);
    if (out->normal.z < WORLD_WALKABLE_NORMAL_Z) return (contact_verdict){.blocker = WORLD_STEEP};

    double high = ahead.z > start.z ? ahead.z : start.z;
    if (out->center.z - high > body->step_up + STEP_TOLERANCE ||
        is_too_tall(scene, ahead, out->center.z, body->step_up))
        return refusal(scene, start, ahead, WORLD_WALL);
    if (falls_too_far(scene, ahead.z, out) || !is_supported(scene, out->center))
        return refusal(scene, start, ahead, WORLD_DROP);
    const world_solid *solid = first_in_the_way(scene, start, out->center);
    return solid ? stopped_by(solid) : (contact_verdict){.blocker = WORLD_CLEAR};
}

bool contact_land(const contact_scene *scene, world_vec center, double above, double below,
                  contact_rest *out) {
    double radius = scene->body->radius, least = INFINITY;
    contact_rest nearest = {.center = center};
    if (scene->outdoors) {
        double rise = terrain_rest_height(scene) - center.z;
        if (rise <= above && rise >= -below) least = fabs(rise);
        nearest = (contact_rest){{center.x, center.y, center.z + rise}, scene->ground.normal};
    }
    for (size_t i = 0; i < scene->count; i++) {
        const world_solid *floor = scene->solids[i];
        if (!is_floor(scene, floor)) continue;
        world_vec resting = {center.x, center.y, rest_height(floor, center, radius)};
        double rise = resting.z - center.z;
        if (rise > above || rise < -below || fabs(rise) > least + TOUCH) continue;
        bool hanging = fabs(rise) < AT_REST && is_nearly_under(floor, center, 2 * radius, radius);
        if (!hanging && !is_nearly_under(floor, center, SERVER_OVERHANG * radius, radius)) continue;
        least = fabs(rise);
        nearest = (contact_rest){resting, floor_normal(floor)};
    }
    if (isinf(least)) return false;
    *out = nearest;
    if (least >= AT_REST) lift(scene, out, radius - TOUCH, out->center.z + 1.5 * scene->body->step_up);
    return out->normal.z >= WORLD_WALKABLE_NORMAL_Z;
}
