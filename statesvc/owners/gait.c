#include "statesvc/owners/gait.h"

#include "common/rules/character_values.h"
#include "common/rules/obstacles.h"
#include "common/rules/place.h"
#include "common/rules/steering.h"
#include "statesvc/owners/entry.h"
#include "statesvc/owners/world.h"

static const seconds REPORT_INTERVAL = 1, PORTAL_REPORT_INTERVAL = 0.1;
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

// A recording is played whether or not its geometry is here.
bool gait_can_set_out(machine *m, failure *why) {
    if (entry_intrudes_on_live(m))
        return failed(why, "a recording does not move a character that is logged in");
    if (!entry_may(m)->real) {
        gait_find_footing(m, NULL);
        return true;
    }
    if (!m->state->player->settled) return failed(why, "you have yet to arrive");
    failure cause;
    if (!gait_geometry(m, &cause))
        return failed(why, "walking needs the game's client_cell_1.dat (%s)", cause.text);
    return gait_find_footing(m, why);
}

void gait_lose_footing(machine *m) {
    if (!gait_has_footing(m->state) && m->state->gait->reported == 0) return;
    state_set(m->state, PART_gait,
              &(gait_state){.running = m->state->gait->running, .keys = m->state->gait->keys});
}

// `held` counts only with KEYS_OTHER.
static void send_keys(machine *m, movement_keys keys, held_keys held) {
    const player_state *p = m->state->player;
    STATE_EDIT(m->state, gait, next.reported = m->entry->at, next.place = p->place);
    if (keys != KEYS_UNCHANGED)
        STATE_EDIT(m->state, gait, next.running = keys != KEYS_RELEASED, next.keys = held);
    entry_request(
        m, event_of(position_sent, .place = p->place, .counters = p->counters, .keys = keys, .held = held));
}

static void send(machine *m, movement_keys keys) { send_keys(m, keys, (held_keys){0}); }

void gait_report(machine *m) {
    if (!record_equal(place_schema(), &m->state->player->place, &m->state->gait->place))
        send(m, KEYS_UNCHANGED);
}

void gait_press_run(machine *m) {
    if (m->state->gait->running && !steering_has_key(&m->state->gait->keys))
        gait_report(m);
    else
        send(m, KEYS_RUN);
}

void gait_press(machine *m, const held_keys *keys) {
    if (record_equal(held_keys_schema(), keys, &(held_keys){.forward = 1}))
        send(m, KEYS_RUN);
    else
        send_keys(m, KEYS_OTHER, *keys);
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

static world_stance present_stance(const app_state *s) {
    const floor_normal *floor = &s->gait->floor;
    return (world_stance){.at = place_position(&s->player->place), .normal = {floor->x, floor->y, floor->z}};
}

static world_walker walker_among(const machine *m, world *geometry, const obstacle_set *around) {
    return (world_walker){.body = own_body(m, geometry),
                          .obstacles = around->solids.items,
                          .obstacle_count = around->solids.count};
}

static void take_step(machine *m, const world_stance *from, const world_stance *to, seconds report_interval) {
    stand(m, to);
    if (!m->state->gait->stepped) STATE_EDIT(m->state, gait, next.stepped = true);
    bool due = m->entry->at >= m->state->gait->reported + report_interval;
    if (due || to->at.cell != from->at.cell || is_on_another_floor(from, to)) gait_report(m);
}

static const gait_outcome NO_GEOMETRY = {.cause = "the game data has gone", .hopeless = true};

gait_outcome gait_step(machine *m, double east, double north, uint32_t entered) {
    world_stance from = present_stance(m->state);
    world *geometry = gait_geometry(m, NULL);
    if (!geometry) return NO_GEOMETRY;

    obstacle_set around = obstacles_of_step(m->state, entry_game_data(m, NULL), entered, &m->scratch);
    world_walker walker = walker_among(m, geometry, &around);
    world_move move = world_step(geometry, &walker, from, east, north);
    if (move.blocker == WORLD_UNKNOWN)
        return (gait_outcome){.cause = world_problem(geometry), .hopeless = true};
    const world_object *obstacle =
        move.blocker == WORLD_OBSTACLE ? world_find_object(m, move.obstacle) : NULL;
    if (move.blocker)
        return in_the_way(m, obstacle ? obstacle->name : world_blocker_text(move.blocker), obstacle);
    if (enters_a_ball(&walker.body, from.at, move.end.at, &around)) return in_the_way(m, "a portal", NULL);
    take_step(m, &from, &move.end, REPORT_INTERVAL);
    return (gait_outcome){0};
}

// The server takes the way between two reports for a straight line, which may cut a corner of a curved one.
static bool leads_straight_from_report(const app_state *s, world *geometry, const world_walker *walker,
                                       world_position to) {
    world_stance reported;
    if (!world_place(geometry, &walker->body, place_position(&s->gait->place), &reported, NULL)) return false;
    world_vec way = world_offset(reported.at, to);
    world_move move = world_walk(geometry, walker, reported, way.x, way.y);
    return !move.blocker && fabs(move.end.at.z - to.z) < KERB;
}

static bool touches_a_ball(const world_body *body, world_position feet, const obstacle_set *around) {
    EACH (const route_keep_out, ball, around->keep_outs)
        if (clearance(body, feet, ball) < 0) return true;
    return false;
}

gait_outcome gait_steer(machine *m, const held_keys *keys, seconds *duration) {
    const app_state *s = m->state;
    world_stance from = present_stance(s);
    world *geometry = gait_geometry(m, NULL);
    if (!geometry) return NO_GEOMETRY;

    obstacle_set around = obstacles_of_step(s, entry_game_data(m, NULL), 0, &m->scratch);
    world_walker walker = walker_among(m, geometry, &around);
    motion_in_progress motion = steering_motion(keys, character_run_rate(s));
    steering_step step = steering_advance(geometry, &walker, from, place_heading(&s->player->place),
                                          steering_pace_of(&motion), *duration);
    *duration -= step.taken;
    if (step.move.blocker == WORLD_UNKNOWN)
        return (gait_outcome){.cause = world_problem(geometry), .hopeless = true};
    if (keys->turn) gait_face(m, step.heading);

    const world_position *to = &step.move.end.at;
    bool has_left_report = place_distance_3d(&s->player->place, &s->gait->place) > 0;
    if (step.move.distance > 0 && has_left_report && !leads_straight_from_report(s, geometry, &walker, *to))
        gait_report(m); // and the step waits, as ACE keeps only the last position that comes within a frame
    else
        take_step(m, &from, &step.move.end,
                  touches_a_ball(&walker.body, *to, &around) ? PORTAL_REPORT_INTERVAL : REPORT_INTERVAL);
    return (gait_outcome){0};
}
