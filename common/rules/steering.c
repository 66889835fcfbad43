#include "common/rules/steering.h"

static const double TURN_SPEED = 1.5 * 180 / M_PI; // degrees a second, at a speed of 1
static const double BACKWARD_SHARE = 0.65, SIDESTEP_SHARE = 0.5, FASTEST_SIDESTEP = 3, RUNNING_TURN = 1.5;

enum { SLIDE_ANGLES = 5, SLIDE_HALVINGS = 4 };
static const double SLIDE_ANGLE = 16 * M_PI / 180; // from one that is tried to the next

held_keys steering_keys_of(const position_sent_event *report) {
    return report->keys == KEYS_OTHER ? report->held : (held_keys){.forward = report->keys == KEYS_RUN};
}

motion_in_progress steering_motion(const held_keys *keys, double run_rate) {
    double rate = keys->walking ? 1 : run_rate;
    motion_in_progress motion = {
        .speed = 1,
        .sidestep =
            keys->sidestep * fmin(rate * SIDESTEP_SHARE * WALK_SPEED / SIDESTEP_SPEED, FASTEST_SIDESTEP),
        .turn = keys->turn * (keys->walking ? 1 : RUNNING_TURN)};
    if (!keys->forward) return motion;
    motion.motion = keys->forward > 0 && !keys->walking ? MOTION_RUNNING : MOTION_WALKING;
    motion.speed = keys->forward > 0 ? rate : -BACKWARD_SHARE * rate;
    return motion;
}

// Running at an angle is no faster than running straight.
steering_pace steering_pace_of(const motion_in_progress *motion) {
    steering_pace pace = {.right = motion->sidestep * SIDESTEP_SPEED, .turn = motion->turn * TURN_SPEED};
    if (motion->motion == MOTION_WALKING) pace.forward = motion->speed * WALK_SPEED;
    if (motion->motion != MOTION_RUNNING || motion->speed == 0) return pace;
    double straight = motion->speed * RUN_SPEED;
    double share = fabs(straight) / hypot(straight, pace.right);
    pace.forward = straight * share;
    pace.right *= share;
    return pace;
}

typedef struct {
    world *geometry;
    const world_walker *walker;
    world_stance from;
    double direction, length; // radians clockwise from north, and metres
} intent;

static world_move step_along(const intent *wanted, double direction, double length) {
    return world_step(wanted->geometry, wanted->walker, wanted->from, length * sin(direction),
                      length * cos(direction));
}

// The part of the wanted step that lies at an angle to it.
static world_move step_aside(const intent *wanted, double angle) {
    return step_along(wanted, wanted->direction + angle, wanted->length * cos(angle));
}

// Narrows the angle of a clear step, so that the body keeps to the wall and does not bounce along it.
static world_move hug(const intent *wanted, double clear_angle, world_move clear) {
    double blocked_angle = clear_angle - copysign(SLIDE_ANGLE, clear_angle);
    for (int i = 0; i < SLIDE_HALVINGS; i++) {
        double angle = (clear_angle + blocked_angle) / 2;
        world_move move = step_aside(wanted, angle);
        if (move.blocker) {
            blocked_angle = angle;
        } else {
            clear_angle = angle;
            clear = move;
        }
    }
    return clear;
}

static world_move slide(const intent *wanted) {
    world_move straight = step_aside(wanted, 0);
    if (!straight.blocker || straight.blocker == WORLD_UNKNOWN) return straight;
    for (int i = 1; i <= SLIDE_ANGLES; i++) {
        double angle = i * SLIDE_ANGLE;
        world_move right = step_aside(wanted, angle), left = step_aside(wanted, -angle);
        if (!right.blocker && !left.blocker) { // head on, with a gap left to close
            world_move closer =
                step_along(wanted, wanted->direction, wanted->length * cos(angle) * cos(angle));
            if (!closer.blocker) return closer;
        }
        if (!right.blocker) return hug(wanted, angle, right);
        if (!left.blocker) return hug(wanted, -angle, left);
    }
    return straight;
}

steering_step steering_advance(world *w, const world_walker *walker, world_stance from, double heading,
                               steering_pace pace, seconds duration) {
    double speed = hypot(pace.forward, pace.right);
    steering_step step = {.move.end = from,
                          .taken = speed > 0 ? fmin(duration, walker->body.radius / speed) : duration};
    double turned = pace.turn * step.taken;
    step.heading = heading + turned;
    if (speed * step.taken > 0)
        step.move = slide(
            &(intent){.geometry = w,
                      .walker = walker,
                      .from = from,
                      .direction = (heading + turned / 2) * M_PI / 180 + atan2(pace.right, pace.forward),
                      .length = speed * step.taken});
    return step;
}
