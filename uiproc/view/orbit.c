#include "uiproc/view/orbit.h"

#include "uiproc/view/ray.h"

static const double PIVOT_HEIGHT = 1.7, CLEARANCE = 0.22; // metres
static const double USUAL_DISTANCE = 5, ZOOM_STEP = 0.85, LEAST_ZOOM = -12, MOST_ZOOM = 9;
static const double USUAL_PITCH = 8, LEAST_PITCH = -40, MOST_PITCH = 85;
static const double DEGREES_A_UNIT = 0.3;
static const seconds SWING_TIME = 0.12, BACKING_TIME = 0.2; // to cover two thirds of the way
static const seconds LONGEST_STEP = 0.05;
static const double TELEPORT = 20; // metres, past which the camera jumps to its goal

// What is not a number becomes the least.
static double clamp(double value, double least, double most) { return fmin(fmax(value, least), most); }

static camera_orbit limited(camera_orbit orbit) {
    return (camera_orbit){.turn = isfinite(orbit.turn) ? remainder(orbit.turn, 360) : 0,
                          .tilt = clamp(orbit.tilt, LEAST_PITCH - USUAL_PITCH, MOST_PITCH - USUAL_PITCH),
                          .zoom = clamp(orbit.zoom, LEAST_ZOOM, MOST_ZOOM)};
}

void view_orbit_drag(camera_orbit *orbit, point by) {
    orbit->turn += by.x * DEGREES_A_UNIT;
    orbit->tilt += by.y * DEGREES_A_UNIT;
    *orbit = limited(*orbit);
}

void view_orbit_zoom(camera_orbit *orbit, float notches) {
    orbit->zoom += notches;
    *orbit = limited(*orbit);
}

// What is left of a gap after some time. A small one closes, so that the camera comes to rest.
static double eased(double gap, seconds elapsed, seconds time, double small) {
    double left = gap * exp(-elapsed / time);
    return fabs(left) < small ? 0 : left;
}

static world_vec direction_of(double heading, double pitch) {
    double around = heading * M_PI / 180, down = pitch * M_PI / 180;
    return (world_vec){sin(around) * cos(down), cos(around) * cos(down), -sin(down)};
}

static double room_behind(world *w, const view_follower *f, double wanted) {
    view_ray ray = {.from = f->pivot,
                    .direction = vec_scale(f->forward, -1),
                    .reach = wanted,
                    .radius = CLEARANCE,
                    .skips_trunks = true};
    view_hit hit;
    return view_ray_cast(w, &ray, &hit) ? hit.distance : wanted;
}

// A gap between the hulls of a dungeon's cells counts as the body's own cell.
static world_position eye_of(world *w, const view_follower *f) {
    uint32_t own = f->pivot.cell;
    world_vec at = vec_sub(world_point_in(own, f->pivot), vec_scale(f->forward, f->distance));
    uint32_t cell = world_cell_at(w, own, at);
    if (!cell || (!world_is_indoors(cell) && world_in_dungeon(w, own))) cell = own;
    at = vec_add(at, world_block_offset(cell, own));
    return (world_position){.cell = cell, .x = at.x, .y = at.y, .z = at.z};
}

void view_follower_update(view_follower *f, world *w, const camera_orbit *orbit, world_position feet,
                          double heading, seconds now) {
    camera_orbit chosen = limited(*orbit);
    world_position pivot = feet;
    pivot.z += PIVOT_HEIGHT;
    if (!isfinite(heading)) heading = 0;
    bool jumps = !f->pivot.cell || !(vec_length(world_offset(f->pivot, pivot)) < TELEPORT);
    seconds elapsed = clamp(now - f->time, 0, f->moving ? INFINITY : LONGEST_STEP);
    if (jumps) elapsed = INFINITY;
    f->time = now;
    f->pivot = pivot;

    double lag = eased(remainder(f->heading - heading, 360), elapsed, SWING_TIME, 0.05);
    f->heading = heading + lag;
    f->forward = direction_of(f->heading + chosen.turn, USUAL_PITCH + chosen.tilt);

    // It comes in at once, and backs away gently.
    double room = room_behind(w, f, USUAL_DISTANCE * pow(ZOOM_STEP, chosen.zoom));
    double shortfall = eased(fmax(room - f->distance, 0), elapsed, BACKING_TIME, 0.01);
    f->distance = room - shortfall;
    f->moving = lag != 0 || shortfall != 0;
    f->eye = eye_of(w, f);
}
