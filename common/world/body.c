#include "common/world/body.h"

#include "common/world/contact.h"
#include "common/world/neighborhood.h"

#define STRIDE 0.261 // in radii: the most between two spots that are tested
#define PLACE_ABOVE 1.0
#define PLACE_BELOW 3.0
#define OBSTACLE_REACH 30.0 // how far from its origin an obstacle of scale 1 is looked for, in metres

const world_body world_person = {
    .radius = 0.48, .lower = 0.475, .upper = 1.35, .step_up = 0.55, .step_down = 0.55};

static bool is_plausible(const world_body *body) {
    return body->radius >= 0.02 && body->radius < 20 && fabs(body->lower) < 50 &&
           body->upper >= body->lower && body->upper < 50 && body->step_up >= 0 && body->step_up < 50 &&
           body->step_down > 0.001 && body->step_down < 50;
}

// The server can be stopped by a step that is much higher than the sphere's centre, whatever the Setup says.
static world_body body_of_setup(const dat_setup *setup) {
    const dat_sphere *lower = &setup->spheres.items[0], *upper = setup->spheres.count > 1 ? lower + 1 : lower;
    double radius = fmaxf(lower->radius, upper->radius);
    double probe = setup->step_down_height; // how far the server lowers a body to feel for a floor
    if (probe > 2 * radius) probe = upper == lower ? radius / 2 : probe / 2;
    return (world_body){
        .radius = radius,
        .lower = lower->center.z,
        .upper = upper->center.z,
        .step_up = fmin(setup->step_up_height, radius * world_person.step_up / world_person.radius),
        .step_down = fmin(probe / CONTACT_PROBE, radius * world_person.step_down / world_person.radius)};
}

static world_body scaled(world_body body, double scale) {
    return (world_body){.radius = body.radius * scale,
                        .lower = body.lower * scale,
                        .upper = body.upper * scale,
                        .step_up = body.step_up * scale,
                        .step_down = body.step_down * scale};
}

world_body world_body_of(world *w, dat_id setup_id, double scale) {
    if (!(scale >= 0.05 && scale <= 20)) scale = 1;
    arena scratch = {0};
    const dat_setup *setup = dat_read_setup(world_dats(w), setup_id, &scratch, NULL);
    world_body body = scaled(setup && setup->spheres.count ? body_of_setup(setup) : world_person, scale);
    arena_free(&scratch);
    return is_plausible(&body) ? body : scaled(world_person, scale);
}

const char *world_blocker_text(world_blocker blocker) {
    static const char *const texts[] = {
        [WORLD_CLEAR] = "nothing",        [WORLD_WALL] = "a wall",
        [WORLD_DROP] = "a drop",          [WORLD_STEEP] = "a steep slope",
        [WORLD_SEA] = "the sea",          [WORLD_BARRIER] = "a house's barrier",
        [WORLD_OBSTACLE] = "an obstacle", [WORLD_UNKNOWN] = "ground that cannot be read",
    };
    return texts[blocker];
}

const char *world_problem(const world *w) { return w->problem.text; }

static world_blocker unknown(world *w, const char *problem) {
    failure_set(&w->problem, "%s", problem);
    return WORLD_UNKNOWN;
}

static bool is_somewhere(world_position at) {
    return fabs(at.x) < WORLD_MAX_COORDINATE && fabs(at.y) < WORLD_MAX_COORDINATE &&
           fabs(at.z) < WORLD_MAX_COORDINATE;
}

static world_vec center_of(const world_body *body, uint32_t block, world_position feet) {
    return vec_add(world_point_in(block, feet), (world_vec){0, 0, body->lower});
}

static world_stance stance_of(const world_body *body, uint32_t block, uint32_t cell,
                              const contact_rest *rest) {
    world_vec feet = vec_sub(rest->center, (world_vec){0, 0, body->lower});
    if (!world_is_indoors(cell)) return (world_stance){world_outdoors_at(block, feet), rest->normal};
    feet = vec_sub(feet, world_block_offset(block, cell));
    return (world_stance){{.cell = cell, .x = feet.x, .y = feet.y, .z = feet.z}, rest->normal};
}

// What can matter to a body whose centre moves within `path`.
static world_box box_around(const world_body *body, world_box path) {
    world_vec reach = {contact_reach(body), contact_reach(body), contact_depth(body)};
    return (world_box){vec_sub(path.min, reach), vec_add(path.max, reach)};
}

static void gather_obstacles(world *w, const world_walker *walker, const world_box *box) {
    contents_clear(&w->obstacles);
    for (size_t i = 0; i < walker->obstacle_count; i++) {
        const world_obstacle *obstacle = &walker->obstacles[i];
        if (w->near.in_dungeon && world_block_of(obstacle->cell) != w->near.block) continue;
        world_vec offset = world_block_offset(w->near.block, obstacle->cell);
        world_vec origin = vec_add(offset, vec_of(obstacle->frame.origin));
        world_box around = box_grown((world_box){origin, origin},
                                     OBSTACLE_REACH * (obstacle->scale > 1 ? obstacle->scale : 1));
        if (!box_overlaps(&around, box)) continue;
        mesh_piece piece = piece_of_obstacle(&w->cache, obstacle);
        contents_add_piece(&w->obstacles, &piece, offset, box);
    }
    solid_list_finish(&w->obstacles.solids);
}

static void pick_solids(world *w, const box_contents *from, const world_box *box) {
    EACH (const world_solid, solid, from->solids.solids)
        if (box_overlaps(&solid->bounds, box)) vector_push(&w->in_reach, solid);
}

// Gathers the solids in `box` for a body in `cell`. Returns NULL, or why that cell is unknown.
static const char *set_scene(world *w, const world_walker *walker, uint32_t cell, const world_box *box,
                             contact_scene *scene) {
    const char *problem = neighborhood_cover(w, cell, box);
    if (problem) return problem;
    gather_obstacles(w, walker, box);
    w->in_reach.count = 0;
    pick_solids(w, &w->near.fixed, box);
    pick_solids(w, &w->obstacles, box);
    *scene = (contact_scene){.body = &walker->body, .solids = w->in_reach.items, .count = w->in_reach.count};
    return NULL;
}

static const char *problem_at(const box_contents *contents, const world_body *body, world_vec center) {
    world_box space = box_grown((world_box){center, center}, 1.1 * body->radius);
    space.max.z += body->upper - body->lower;
    EACH (const unknown_part, part, contents->unknown)
        if (box_overlaps(&part->bounds, &space)) return part->problem;
    return NULL;
}

static world_blocker read_ground(world *w, world_vec point, world_ground *out) {
    world_position at = world_outdoors_at(w->near.block, point);
    if (!at.cell) return WORLD_SEA;
    const landblock *b = landblock_terrain(&w->cache, at.cell);
    if (!b->terrain.land) return unknown(w, b->problem);
    if (b->sea) return WORLD_SEA;
    *out = terrain_ground(&b->terrain, at.x, at.y);
    return WORLD_CLEAR;
}

// Completes the scene for a body in `cell` whose centre is about `center`.
static world_blocker look_at(world *w, contact_scene *scene, uint32_t cell, world_vec center) {
    const char *problem = problem_at(&w->near.fixed, scene->body, center);
    if (!problem) problem = problem_at(&w->obstacles, scene->body, center);
    if (problem) return unknown(w, problem);
    scene->outdoors = neighborhood_is_open(&w->near, scene->body, cell, center);
    return scene->outdoors ? read_ground(w, center, &scene->ground) : WORLD_CLEAR;
}

static bool is_on_terrain(const contact_scene *scene, const contact_rest *rest) {
    const world_vec *a = &scene->ground.normal, *b = &rest->normal;
    return scene->outdoors && a->x == b->x && a->y == b->y;
}

// Between two triangles of the terrain, a stride may cut the corner of a third, which the server could test.
static world_blocker check_corner(world *w, world_vec from, world_vec to) {
    enum { SPOTS = 8 };
    for (int i = 1; i < SPOTS; i++) {
        world_ground ground;
        world_blocker blocker =
            read_ground(w, vec_add(from, vec_scale(vec_sub(to, from), (double)i / SPOTS)), &ground);
        if (blocker) return blocker;
        if (ground.normal.z < WORLD_WALKABLE_NORMAL_Z) return WORLD_STEEP;
    }
    return WORLD_CLEAR;
}

typedef struct {
    uint32_t cell;
    contact_rest rest;
} footing;

// Moves `at` to x and y unless something stops it.
static contact_verdict stride(world *w, contact_scene *scene, footing *at, double x, double y) {
    const world_body *body = scene->body;
    world_vec from = at->rest.center;
    world_blocker blocker = look_at(w, scene, at->cell, (world_vec){x, y, from.z});
    if (blocker) return (contact_verdict){.blocker = blocker};
    contact_rest rest;
    contact_verdict verdict = contact_move(scene, &at->rest, x, y, &rest);
    if (verdict.blocker) return verdict;
    if (is_on_terrain(scene, &rest) && !is_on_terrain(scene, &at->rest) && !world_is_indoors(at->cell))
        blocker = check_corner(w, from, rest.center);
    if (blocker) return (contact_verdict){.blocker = blocker};
    if (w->near.fixed.has_barriers && neighborhood_is_barred(w, body, scene->outdoors, rest.center) &&
        !neighborhood_is_barred(w, body, scene->outdoors, from))
        return (contact_verdict){.blocker = WORLD_BARRIER};
    uint32_t cell = neighborhood_next_cell(&w->near, body, at->cell, rest.center);
    if (!cell) return (contact_verdict){.blocker = WORLD_SEA};
    *at = (footing){cell, rest};
    return verdict;
}

// A step of at most one radius. When it is blocked, it ends at the last spot that was clear.
static world_move advance(world *w, const world_walker *walker, world_stance from, world_vec way) {
    const world_body *body = &walker->body;
    world_move move = {.end = from};
    world_begin_query(w);
    uint32_t block = from.at.cell;
    world_vec start = center_of(body, block, from.at);
    world_vec end = vec_add(start, way);
    world_box box = box_around(body, box_union((world_box){start, start}, (world_box){end, end}));
    contact_scene scene;
    const char *problem = set_scene(w, walker, from.at.cell, &box, &scene);
    if (problem) {
        move.blocker = unknown(w, problem);
        return move;
    }
    bool has_floor = from.normal.z >= WORLD_WALKABLE_NORMAL_Z && vec_dot(from.normal, from.normal) < 1.01;
    footing at = {from.at.cell, {start, has_floor ? from.normal : (world_vec){0, 0, 1}}};
    double length = vec_length(way), strides = ceil(length / (STRIDE * body->radius));
    for (int i = 1; i <= strides && !move.blocker; i++) {
        world_vec spot = vec_add(start, vec_scale(way, i / strides));
        contact_verdict verdict = stride(w, &scene, &at, spot.x, spot.y);
        move.blocker = verdict.blocker;
        if (verdict.blocker == WORLD_OBSTACLE) move.obstacle = verdict.solid->id;
        if (!verdict.blocker) move.distance = length * i / strides;
    }
    if (move.distance) move.end = stance_of(body, block, at.cell, &at.rest);
    return move;
}

static bool can_set_out(world *w, const world_walker *walker, world_position from, world_vec way) {
    if (is_plausible(&walker->body) && is_somewhere(from) && vec_length(way) < WORLD_MAX_COORDINATE)
        return true;
    return failed(&w->problem, "the body, its position or its way is out of range");
}

world_move world_step(world *w, const world_walker *walker, world_stance from, double east, double north) {
    world_vec way = {east, north, 0};
    if (!can_set_out(w, walker, from.at, way)) return (world_move){.blocker = WORLD_UNKNOWN, .end = from};
    double length = vec_length(way);
    if (length > walker->body.radius) way = vec_scale(way, walker->body.radius / length);
    world_move move = advance(w, walker, from, way);
    return move.blocker ? (world_move){.blocker = move.blocker, .obstacle = move.obstacle, .end = from}
                        : move;
}

world_move world_walk(world *w, const world_walker *walker, world_stance from, double east, double north) {
    world_vec way = {east, north, 0};
    world_move move = {.end = from};
    if (!can_set_out(w, walker, from.at, way)) return (world_move){.blocker = WORLD_UNKNOWN, .end = from};
    double steps = ceil(vec_length(way) / walker->body.radius);
    for (int i = 0; i < steps && !move.blocker; i++) {
        double walked = move.distance;
        move = advance(w, walker, move.end, vec_scale(way, 1 / steps));
        move.distance += walked;
    }
    return move;
}

// The cell of a position whose own may be wrong. One in a gap between hulls keeps its cell.
static uint32_t true_cell(world *w, const world_body *body, uint32_t cell, world_vec center) {
    if (!world_is_indoors(cell)) {
        uint32_t holder = neighborhood_cell_at(&w->near, center);
        return holder ? holder : world_outdoors_at(w->near.block, center).cell;
    }
    const indoor_cell *claimed = cell_get(&w->cache, cell);
    world_vec local = vec_sub(center, world_block_offset(w->near.block, cell));
    uint32_t next = neighborhood_next_cell(&w->near, body, cell, center);
    if (next != cell || cell_distance(claimed, local) < body->radius) return next;
    const indoor_cell *holder = landblock_cell_at(&w->cache, cell, local);
    if (holder) return holder->id;
    return claimed->on_land && claimed->sees_outdoors ? world_outdoors_at(w->near.block, center).cell : cell;
}

// Gathers what is around a position and gives the position its true cell.
static bool survey(world *w, const world_walker *walker, world_position *at, contact_scene *scene,
                   failure *why) {
    world_vec center = center_of(&walker->body, at->cell, *at);
    world_box box = box_around(&walker->body, (world_box){center, center});
    box = box_grown(box, walker->body.radius);
    box.min.z -= PLACE_BELOW;
    const char *problem = set_scene(w, walker, at->cell, &box, scene);
    if (problem) return failed(why, "%s", problem);
    uint32_t cell = true_cell(w, &walker->body, at->cell, center);
    if (!cell) return failed(why, "that place is off the map");
    *at = stance_of(&walker->body, at->cell, cell, &(contact_rest){.center = center}).at;
    return true;
}

bool world_place(world *w, const world_body *body, world_position at, world_stance *out, failure *why) {
    const world_walker walker = {.body = *body};
    world_begin_query(w);
    at = world_normalized(at);
    if (!at.cell || !is_somewhere(at) || !is_plausible(body)) return failed(why, "that place is off the map");
    contact_scene scene;
    for (int pass = 0; pass < 2; pass++) // the second gathers around the cell that the first found
        if (!survey(w, &walker, &at, &scene, why)) return false;

    uint32_t block = w->near.block;
    world_vec center = center_of(body, block, at);
    world_blocker blocker = look_at(w, &scene, at.cell, center);
    if (blocker == WORLD_UNKNOWN) return failed(why, "%s", world_problem(w));
    if (blocker) return failed(why, "that place is in the sea");
    contact_rest rest;
    if (!contact_land(&scene, center, PLACE_ABOVE, PLACE_BELOW, &rest))
        return failed(why, "there is no floor to stand on at 0x%08X %.1f %.1f %.1f", at.cell, at.x, at.y,
                      at.z);
    *out = stance_of(body, block, true_cell(w, body, at.cell, rest.center), &rest);
    return true;
}
