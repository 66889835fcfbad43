// The preview's camera and rotation.
#include "uiproc/draw/turntable.h"

static const double DEGREES_PER_SECOND = 120;    // while a turn button is on (retail 0x0047CA80, 0x0047CB50)
static const seconds ZOOM_DURATION = 0.6;        // from one camera to the other (retail 0x0047C960)
static const double IDLE_FRAMES_PER_SECOND = 30; // the idle animation's rate (retail 0x004EE600)
static const seconds WHEEL_ZOOM_DURATION = 0.15;
static const float WHEEL_STEP = 0.2f, DEGREES_PER_UNIT_DRAGGED = 0.6f, FACING_CAMERA = 180;

static float wrap_degrees(double degrees) { return (float)(degrees - 360 * floor(degrees / 360)); }

static float turned_at(const turntable *t, seconds now) {
    double direction = t->spin == TURNTABLE_CLOCKWISE ? 1 : t->spin == TURNTABLE_ANTICLOCKWISE ? -1 : 0;
    return wrap_degrees(t->turned + direction * DEGREES_PER_SECOND * (now - t->spin_since));
}

static bool is_zooming(const turntable *t, seconds now) {
    return t->zoom_duration > 0 && now < t->zoom_since + t->zoom_duration;
}

static float zoom_at(const turntable *t, seconds now) {
    if (!is_zooming(t, now)) return t->zoom_to;
    return t->zoom_from +
           (t->zoom_to - t->zoom_from) * (float)(fmax(now - t->zoom_since, 0) / t->zoom_duration);
}

static void set_spin(turntable *t, turntable_spin spin, seconds now) {
    t->turned = turned_at(t, now);
    t->spin = spin;
    t->spin_since = now;
}

void turntable_toggle_spin(turntable *t, turntable_spin spin, seconds now) {
    set_spin(t, t->spin == spin ? TURNTABLE_STILL : spin, now);
}

// Headings run clockwise from above, so the side nearest the camera goes right as the heading falls.
void turntable_drag(turntable *t, float dx, seconds now) {
    set_spin(t, TURNTABLE_STILL, now);
    t->turned = wrap_degrees(t->turned - dx * DEGREES_PER_UNIT_DRAGGED);
}

static void zoom_towards(turntable *t, float goal, seconds duration, seconds now) {
    if (goal == t->zoom_to) return;
    if (turntable_is_zoomed_in(t)) t->idle_since = now;
    t->zoom_from = zoom_at(t, now);
    t->zoom_to = goal;
    t->zoom_since = now;
    t->zoom_duration = duration;
}

void turntable_zoom(turntable *t, bool in, seconds now) { zoom_towards(t, in ? 1 : 0, ZOOM_DURATION, now); }

void turntable_wheel(turntable *t, float notches, seconds now) {
    zoom_towards(t, fminf(fmaxf(t->zoom_to + notches * WHEEL_STEP, 0), 1), WHEEL_ZOOM_DURATION, now);
}

bool turntable_is_zoomed_in(const turntable *t) { return t->zoom_to > 0.5f; }

static double idle_frame(const turntable *t, seconds now) {
    return floor(fmax(now - t->idle_since, 0) * IDLE_FRAMES_PER_SECOND + 1e-4);
}

figure_shot turntable_shot(const turntable *t, const appearance *looks, seconds now) {
    bool resting = turntable_is_zoomed_in(t);
    return (figure_shot){.looks = *looks,
                         .heading = wrap_degrees(FACING_CAMERA + turned_at(t, now)),
                         .zoom = zoom_at(t, now),
                         .resting = resting,
                         .frame = resting ? 0 : (uint32_t)fmod(idle_frame(t, now), 0x1p32)};
}

seconds turntable_next_change(const turntable *t, seconds now) {
    if (t->spin != TURNTABLE_STILL || is_zooming(t, now)) return now;
    return turntable_is_zoomed_in(t) ? NEVER
                                     : t->idle_since + (idle_frame(t, now) + 1) / IDLE_FRAMES_PER_SECOND;
}
