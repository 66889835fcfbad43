#include "statesvc/owners/walk_steps.h"

#include "common/rules/place.h"

static const seconds LONGEST_CATCH_UP = 0.25; // after a stall, the time beyond this is lost
static const seconds REPORT_GAP = 1.0 / 30;   // ACE keeps only the last position that comes within a frame
static const double ROUNDING = 1e-6;
static const double OFF_ROUTE = 0.5; // metres above or below a corner that put the body on another floor

static bool is_at_end(const app_state *s) { return s->walk->next_point >= s->route->points.count; }

static place corner_ahead(const app_state *s) {
    return place_of_waypoint(&s->route->points.items[s->walk->next_point]);
}

typedef struct {
    double east, north, length;
    bool last; // of its leg
} stride;

// A leg is cut into the same equal steps as when the planner walked it, since what a body can climb depends
// on where its steps fall.
static stride next_stride(machine *m) {
    place corner = corner_ahead(m->state);
    offset way = place_offset(&m->state->player->place, &corner);
    double metres = hypot(way.east, way.north);
    double steps = fmax(ceil(metres / gait_longest_step(m) - ROUNDING), 1);
    return (stride){
        .east = way.east / steps, .north = way.north / steps, .length = metres / steps, .last = steps == 1};
}

static double metres_left(const app_state *s) {
    double metres = 0;
    place from = s->player->place;
    for (size_t i = s->walk->next_point; i < s->route->points.count; i++) {
        place to = place_of_waypoint(&s->route->points.items[i]);
        metres += place_distance(&from, &to);
        from = to;
    }
    return metres;
}

static seconds next_step_due(machine *m) {
    if (is_at_end(m->state)) return m->entry->at;
    seconds due = m->state->walk->stepped + next_stride(m).length / gait_speed(m->state);
    return fmax(due, m->state->gait->reported + REPORT_GAP);
}

static void schedule(machine *m) {
    seconds due = next_step_due(m);
    STATE_EDIT(m->state, walk, next.deadline = due, next.metres_left = metres_left(m->state));
}

// The server takes the way between two reports for a straight line, so each corner is reported. A walk that
// it ordered would be cancelled by a key.
static void turn_to_next_corner(machine *m) {
    place corner = corner_ahead(m->state);
    gait_face(m, place_direction(&m->state->player->place, &corner));
    if (m->state->walk->ordered)
        gait_report(m);
    else
        gait_press_run(m);
}

void walk_steps_set_out(machine *m) {
    STATE_EDIT(m->state, walk, next.status = WALK_MOVING, next.stepped = m->entry->at);
    if (!is_at_end(m->state)) turn_to_next_corner(m);
    schedule(m);
}

static steps_result take_step(machine *m) {
    stride next_step = next_stride(m);
    gait_outcome step = gait_step(m, next_step.east, next_step.north, m->state->walk->target);
    if (step.cause) return (steps_result){.outcome = STEPS_BLOCKED, .blocked = step};
    STATE_EDIT(m->state, walk, next.stepped += next_step.length / gait_speed(m->state));
    if (!next_step.last) return (steps_result){.outcome = STEPS_GOING};

    if (fabs(corner_ahead(m->state).z - m->state->player->place.z) > OFF_ROUTE)
        return (steps_result){.outcome = STEPS_BLOCKED, .blocked.cause = "the way leads to another floor"};
    STATE_EDIT(m->state, walk, next.next_point++);
    if (is_at_end(m->state)) return (steps_result){.outcome = STEPS_AT_END};
    turn_to_next_corner(m);
    return (steps_result){.outcome = STEPS_GOING};
}

steps_result walk_steps_take(machine *m) {
    seconds now = m->entry->at;
    if (is_at_end(m->state)) return (steps_result){.outcome = STEPS_AT_END};
    seconds late = fmax(now - m->state->walk->deadline - LONGEST_CATCH_UP, 0);
    if (late > 0) STATE_EDIT(m->state, walk, next.stepped += late);
    do {
        steps_result result = take_step(m);
        if (result.outcome != STEPS_GOING) return result;
        // No time is carried past a report, so no two reports are farther apart than the time between allows.
        if (m->state->gait->reported == now) STATE_EDIT(m->state, walk, next.stepped = now);
    } while (next_step_due(m) <= now);
    schedule(m);
    return (steps_result){.outcome = STEPS_GOING};
}
