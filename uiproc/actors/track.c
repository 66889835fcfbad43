#include "uiproc/actors/track.h"

#include "common/rules/place.h"

static const double LONGEST_EASE = 12, EASING_SPEED = 5; // metres, and metres a second
static const double LEAST_STRIDE = 0.3;                  // metres a second, below which easing is not walking
static const seconds LONGEST_EASING = 1, TURN_TIME = 0.08; // the latter covers two thirds of a turn
static const seconds PATIENCE = 0.6;                       // for the place at which a body has stopped

static bool has_pace(steering_pace pace) { return pace.forward != 0 || pace.right != 0 || pace.turn != 0; }

// What no body can do is taken for standing still.
static steering_pace plausible(steering_pace pace) {
    return fabs(pace.forward) + fabs(pace.right) < 50 && fabs(pace.turn) < 3600 ? pace : (steering_pace){0};
}

static void go_on(actor_track *t, steering_pace pace, world *w, const world_walker *walker,
                  seconds duration) {
    if (!walker || !has_pace(pace) || !(duration > 0)) return;
    if (!t->has_footing) t->has_footing = world_place(w, &walker->body, t->guess.at, &t->guess, NULL);
    if (!t->has_footing) return;
    t->has_strayed = true;
    while (duration > 0) {
        steering_step step = steering_advance(w, walker, t->guess, t->guessed_heading, pace, duration);
        t->guess = step.move.end;
        t->guessed_heading = step.heading;
        duration -= step.taken;
    }
}

static void ease(actor_track *t, seconds elapsed) {
    t->error = vec_scale(t->error, elapsed < t->error_left ? 1 - elapsed / t->error_left : 0);
    t->error_left = fmax(t->error_left - elapsed, 0);
    t->heading_error *= exp(-elapsed / TURN_TIME);
    if (!(fabs(t->heading_error) > 0.1)) t->heading_error = 0;
}

static void show(actor_track *t) {
    world_position at = t->guess.at;
    t->position =
        world_normalized((world_position){at.cell, at.x + t->error.x, at.y + t->error.y, at.z + t->error.z});
    t->heading = t->guessed_heading + t->heading_error;
}

// Starts the guess again from the told place, and leaves the body shown where it is.
static void correct(actor_track *t, const track_news *news, world *w, const world_walker *walker,
                    seconds now) {
    bool is_first = !t->told.cell;
    t->told = news->place;
    t->guess = (world_stance){.at = place_position(&news->place)};
    t->guessed_heading = place_heading(&news->place);
    t->has_footing = false;
    t->has_strayed = false;
    seconds since = is_first || news->at == 0 ? now : fmin(news->at, now);
    t->driven_until = since + news->horizon;
    go_on(t, plausible(news->pace), w, walker, fmin(now, t->driven_until) - since);

    t->error = world_offset(t->guess.at, t->position);
    double metres = vec_length(t->error);
    t->heading_error = remainder(t->heading - t->guessed_heading, 360);
    t->error_left = fmin(fmax(metres / EASING_SPEED, news->easing), LONGEST_EASING);
    if (is_first || !(metres < LONGEST_EASE)) ease(t, INFINITY);
}

// A body that is only told its places walks when it eases forward.
static steering_pace pace_of_easing(const actor_track *t) {
    if (t->error_left == 0) return (steering_pace){0};
    double facing = t->guessed_heading * M_PI / 180;
    double forward = -(t->error.x * sin(facing) + t->error.y * cos(facing)) / t->error_left;
    return (steering_pace){.forward = forward > LEAST_STRIDE ? forward : 0};
}

static bool is_at_rest(const actor_track *t) {
    return t->told.cell && t->rested_since != NEVER && !t->has_strayed && !track_is_moving(t) &&
           !has_pace(t->pace);
}

void track_update(actor_track *t, const track_news *news, world *w, const world_walker *walker, seconds now) {
    bool same_place = record_equal(place_schema(), &t->told, &news->place);
    if (same_place && is_at_rest(t) && !has_pace(news->pace)) {
        t->time = now;
        return;
    }
    steering_pace pace = plausible(news->pace);
    if (t->told.cell) {
        if (t->is_driven) go_on(t, t->pace, w, walker, fmin(now, t->driven_until) - t->time);
        ease(t, fmax(now - t->time, 0));
        show(t);
    }
    if (has_pace(pace) && t->rested_since != NEVER) t->driven_until = now + news->horizon;
    t->rested_since = has_pace(pace) ? NEVER : fmin(t->rested_since, now);
    bool is_lost = t->has_strayed && now >= t->rested_since + PATIENCE;
    if (is_lost || !same_place) correct(t, news, w, walker, now);
    t->time = now;
    t->is_driven = has_pace(pace) && now < t->driven_until;
    t->pace = t->is_driven ? pace : pace_of_easing(t);
    show(t);
}

bool track_is_moving(const actor_track *t) {
    return t->is_driven || t->error_left > 0 || t->heading_error != 0;
}
