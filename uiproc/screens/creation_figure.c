// The figure in its viewport, and the camera's buttons.
#include "uiproc/screens/creation.h"
#include "uiproc/screens/figure_viewport.h"

void creation_run_portrait(const creation_view *v, element *viewport) {
    if (!viewport) return;
    if (v->page_opened) v->screen->portrait = (turntable){.idle_since = v->f->now};
    figure_viewport_run(v->f, viewport, &v->screen->portrait, &v->draft->appearance, NULL);
}

// The active button stops the turn, and the other reverses it (0x0047CA80, 0x0047CB50).
static void run_turn_button(const creation_view *v, element *button, figure_turn turn) {
    widget_set_selected(button, v->creation->turn == turn);
    if (widget_clicked(button))
        frame_send(v->f, command_of(turn_figure, .turn = v->creation->turn == turn ? TURN_NONE : turn));
}

// The wheel may have left the camera part of the way, so a button moves it even when the state agrees.
static void run_zoom_button(const creation_view *v, element *button, bool out) {
    widget_set_selected(button, v->creation->zoomed_out == out);
    if (!widget_clicked(button)) return;
    turntable_zoom(&v->screen->camera, !out, v->f->now);
    frame_send(v->f, command_of(zoom_figure, .out = out));
}

static void update_camera(const creation_view *v) {
    turntable *camera = &v->screen->camera;
    bool in = !v->creation->zoomed_out;
    if (v->page_opened) *camera = (turntable){.zoom_from = in, .zoom_to = in, .idle_since = v->f->now};
    if (!v->f->settled) return;
    if (turntable_is_zoomed_in(camera) != in) turntable_zoom(camera, in, v->f->now);
    figure_turn turn = v->creation->turn;
    turntable_spin spin = turn == TURN_NONE        ? TURNTABLE_STILL
                          : turn == TURN_CLOCKWISE ? TURNTABLE_CLOCKWISE
                                                   : TURNTABLE_ANTICLOCKWISE;
    if (camera->spin != spin)
        turntable_toggle_spin(camera, spin == TURNTABLE_STILL ? camera->spin : spin, v->f->now);
}

void creation_run_camera(const creation_view *v, element *page) {
    element *buttons = frame_find(v->f, page, APPEARANCE_CAMERA),
            *viewport = frame_find(v->f, page, APPEARANCE_VIEWPORT);
    turntable *camera = &v->screen->camera;
    update_camera(v);
    run_turn_button(v, frame_find(v->f, buttons, CAMERA_CLOCKWISE), TURN_CLOCKWISE);
    run_turn_button(v, frame_find(v->f, buttons, CAMERA_ANTICLOCKWISE), TURN_ANTICLOCKWISE);
    run_zoom_button(v, frame_find(v->f, buttons, CAMERA_ZOOM_IN), false);
    run_zoom_button(v, frame_find(v->f, buttons, CAMERA_ZOOM_OUT), true);

    // The Face tab takes the hat off, but only in the picture.
    appearance looks = v->draft->appearance;
    if (!creation_spin_is_garment(v->creation->spin)) looks.headgear.style = NO_STYLE;
    bool was_in = turntable_is_zoomed_in(camera), was_turning = camera->spin != TURNTABLE_STILL;
    figure_viewport_run(v->f, viewport, camera, &looks, NULL);
    if (was_in != turntable_is_zoomed_in(camera)) frame_send(v->f, command_of(zoom_figure, .out = was_in));
    if (was_turning && camera->spin == TURNTABLE_STILL)
        frame_send(v->f, command_of(turn_figure, .turn = TURN_NONE));
}
