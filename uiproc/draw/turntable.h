// The preview's camera and rotation: what the zoom and turn buttons, dragging and the wheel do over time.
#pragma once

#include "uiproc/draw/list.h"

typedef enum {
    TURNTABLE_STILL,
    TURNTABLE_CLOCKWISE,
    TURNTABLE_ANTICLOCKWISE
} turntable_spin; // what happens to the heading

// A zeroed turntable faces the camera, stands still and is zoomed out.
typedef struct {
    turntable_spin spin;
    float turned; // degrees from facing the camera, at spin_since
    seconds spin_since;
    float zoom_from, zoom_to; // 0 is out, and 1 in
    seconds zoom_since, zoom_duration;
    seconds idle_since;
} turntable;

// A turn button: starts that way at 3 s a turn, or stops if it already turns that way.
void turntable_toggle_spin(turntable *t, turntable_spin spin, seconds now);

// Follows a pointer that moved `dx` logical units to the right, and stops the spin.
void turntable_drag(turntable *t, float dx, seconds now);

// A zoom button: moves there in 0.6 s, from wherever the camera is. Asking again changes nothing.
void turntable_zoom(turntable *t, bool in, seconds now);

// Moves part of the way; positive notches zoom in.
void turntable_wheel(turntable *t, float notches, seconds now);

bool turntable_is_zoomed_in(const turntable *t); // or on its way there; the figure then rests

figure_shot turntable_shot(const turntable *t, const appearance *looks, seconds now);

// When the shot next differs: `now` while it turns or zooms, the idle loop's next frame, or NEVER.
seconds turntable_next_change(const turntable *t, seconds now);
