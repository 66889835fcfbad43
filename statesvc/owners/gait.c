#include "statesvc/owners/gait.h"

#include "common/rules/character_values.h"
#include "common/rules/obstacles.h"
#include "common/rules/place.h"
#include "statesvc/owners/entry.h"
#include "statesvc/owners/world.h"

static const double RUN_SPEED = 4; // metres a second, at a run rate of 1
static const seconds REPORT_INTERVAL = 1;
static const double SAME_PLANE = 0.0002; // the most that two normals of one floor differ by
static const double KERB = 0.05;         // a sheer rise or fall that leads to another floor
static const double BALL_SLACK = 0.05;   // routes are planned to a ball's very edge

world *gait_geometry(machine *m, failure *why) {
    return game_data_geometry(&m->data, m->state->connection->dat_dir, why);
}

double gait_speed(const app_state *s) { return RUN_SPEED * character_run_rate(s); }

static world_body own_body(const machine *m, world *geometry) {
    const object_model *model = &m->state->player->model;
    return world_body_of(geometry, model->setup, model->scale);
}

double gait_longest_step(machine *m) {
    world *geometry = gait_geometry(m, NULL);
    return geometry ? own_body(m, geometry).radius : world_person.radius;
}

static void stand(machine *m, const world_stance *stance) {
    place to = m->state->player->place;
    to.cell = stance->at.cell;
    to.x = stance->at.x;
    to.y = stance->at.y;
    to.z = stance->at.z;
    world_move_player(m, to);
    floor_normal floor = {.x = stance->normal.x, .y = stance->normal.y, .z = stance->normal.z};
    if (!record_equal(floor_normal_schema(), &floor, &m->state->gait->floor))
        STATE_EDIT(m->state, gait, next.floor = floor);
}

bool gait_find_footing(machine *m, failure *why) {
    world *geometry = gait_geometry(m, why);
    if (!geometry) return false;
    if (gait_has_footing(m->state)) return true;
    world_body body = own_body(m, geometry);
    world_stance stance;
    if (!world_place(geometry, &body, place_position(&m->state->player->place), &stance, why)) return false;
    stand(m, &stance);
    return true;
}

void gait_lose_footing(machine *m) {
    if (!gait_has_footing(m->state) && m->state->gait->reported == 0) return;
    state_set(m->state, PART_gait, &(gait_state){.running = m->state->gait->running});
}

static void send(machine *m, movement_keys keys) {
    const player_state *p = m->state->player;
    STATE_EDIT(m->state, gait, next.reported = m->entry->at, next.place = p->place,
               next.running = keys == KEYS_UNCHANGED ? next.running : keys == KEYS_RUN);
    entry_request(m, event_of(position_sent, .place = p->place, .counters = p->counters, .keys = keys));
}

void gait_report(machine *m) {
    if (!record_equal(place_schema(), &m->state->player->place, &m->state->gait->place))
        send(m, KEYS_UNCHANGED);
}

void gait_press_run(machine *m) {
    if (m->state->gait->running)
        gait_report(m);
    else
        send(m, KEYS_RUN);
}

// ACE passes on the position in a change of keys at most once a second, so others are told it separately.
void gait_halt(machine *m) {
    if (m->state->gait->running) {
        send(m, KEYS_RELEASED);
        send(m, KEYS_UNCHANGED);
    } else if (gait_has_footing(m->state) && m->state->gait->reported != 0) {
        gait_report(m);
    }
}

void gait_cancel_order(machine *m) { send(m, KEYS_RELEASED); }

void gait_face(machine *m, double heading) {
    STATE_EDIT(m->state, player, next.place = place_at(place_position(&next.place), heading));
}

// From the ball's surface to the body's.
static double clearance(const world_body *body, world_position feet, const route_keep_out *ball) {
    world_vec way = world_offset(feet, ball->at);
    way.z -= fmin(fmax(way.z, body->lower), body->upper);
    return vec_length(way) - ball->radius - body->radius;
}

// A body that has arrived inside a ball may walk out of it.
static bool enters_a_ball(const world_body *body, world_position from, world_position to,
                          const obstacle_set *around) {
    EACH (const route_keep_out, ball, around->keep_outs)
        if (clearance(body, to, ball) < fmin(clearance(body, from, ball), 0) - BALL_SLACK) return true;
    return false;
}

static bool is_on_another_floor(const world_stance *from, const world_stance *to) {
    if (vec_length(vec_sub(from->normal, to->normal)) > SAME_PLANE) return true;
    return fabs(vec_dot(world_offset(from->at, to->at), from->normal)) > KERB;
}

static gait_outcome in_the_way(machine *m, const char *what, const world_object *obstacle) {
    return (gait_outcome){.cause = arena_format(&m->scratch, "%s is in the way", what), .obstacle = obstacle};
}

gait_outcome gait_step(machine *m, double east, double north, uint32_t entered) {
    const gait_state *gait = m->state->gait;
    world_stance from = {.at = place_position(&m->state->player->place),
                         .normal = {gait->floor.x, gait->floor.y, gait->floor.z}};
    world *geometry = gait_geometry(m, NULL);
    if (!geometry) return (gait_outcome){.cause = "the game data has gone", .hopeless = true};

    obstacle_set around = obstacles_of_step(m->state, entry_game_data(m, NULL), entered, &m->scratch);
    world_walker walker = {.body = own_body(m, geometry),
                           .obstacles = around.solids.items,
                           .obstacle_count = around.solids.count};
    world_move move = world_step(geometry, &walker, from, east, north);
    if (move.blocker == WORLD_UNKNOWN)
        return (gait_outcome){.cause = world_problem(geometry), .hopeless = true};
    const world_object *obstacle =
        move.blocker == WORLD_OBSTACLE ? world_find_object(m, move.obstacle) : NULL;
    if (move.blocker)
        return in_the_way(m, obstacle ? obstacle->name : world_blocker_text(move.blocker), obstacle);
    if (enters_a_ball(&walker.body, from.at, move.end.at, &around)) return in_the_way(m, "a portal", NULL);

    stand(m, &move.end);
    if (!gait->stepped) STATE_EDIT(m->state, gait, next.stepped = true);
    bool due = m->entry->at >= gait->reported + REPORT_INTERVAL;
    if (due || move.end.at.cell != from.at.cell || is_on_another_floor(&from, &move.end)) gait_report(m);
    return (gait_outcome){0};
}
