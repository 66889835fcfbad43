// The figure in its viewport, and the camera's buttons.
#include "uiproc/screens/creation.h"
#include "uiproc/skin/theme.h"

typedef struct {
    figure_shot shot;
    float radius;
} viewing;

static void paint_figure(draw_list *list, rect area, font_library *fonts, const void *data) {
    const viewing *view = data;
    typeface label = TYPE_BODY;
    draw_figure(list, area, &view->shot,
                (figure_style){.top = COLOR_RAISED,
                               .bottom = COLOR_WELL,
                               .radius = view->radius,
                               .label_font = font_get(fonts, label.weight, label.size),
                               .label_color = COLOR_DIM});
}

static void show_figure(frame *f, element *viewport, turntable *table, const appearance *looks) {
    if (widget_dragged(viewport)) turntable_drag(table, widget_dragged(viewport), f->now);
    if (widget_wheeled(viewport)) turntable_wheel(table, widget_wheeled(viewport), f->now);
    viewing *view = arena_take(f->memory, 1, sizeof *view);
    *view = (viewing){turntable_shot(table, looks, f->now), element_edit(viewport)->look.box.radius};
    widget_set_painter(viewport, paint_figure, view);
    wake_at(f, turntable_next_change(table, f->now));
}

void run_portrait(const creation_view *v, element *viewport) {
    if (!viewport) return;
    if (v->arrived) v->own->portrait = (turntable){.idle_since = v->f->now};
    show_figure(v->f, viewport, &v->own->portrait, &v->draft->appearance);
}

// 0x0047CA80 and 0x0047CB50: the active button stops the turn, and the other reverses it.
static void run_turn_button(const creation_view *v, element *button, figure_turn turn) {
    widget_set_selected(button, v->creation->turn == turn);
    if (widget_clicked(button))
        send_command(v->f, command_of(turn_figure, .turn = v->creation->turn == turn ? TURN_NONE : turn));
}

// The wheel may have left the camera part of the way, so a button moves it even when the state agrees.
static void run_zoom_button(const creation_view *v, element *button, bool out) {
    widget_set_selected(button, v->creation->zoomed_out == out);
    if (!widget_clicked(button)) return;
    turntable_zoom(&v->own->camera, !out, v->f->now);
    send_command(v->f, command_of(zoom_figure, .out = out));
}

static void follow_state(const creation_view *v) {
    turntable *camera = &v->own->camera;
    bool in = !v->creation->zoomed_out;
    if (v->arrived) *camera = (turntable){.zoom_from = in, .zoom_to = in, .idle_since = v->f->now};
    if (!v->f->settled) return;
    if (turntable_is_zoomed_in(camera) != in) turntable_zoom(camera, in, v->f->now);
    figure_turn turn = v->creation->turn;
    turntable_spin spin = turn == TURN_NONE ? SPIN_NONE : turn == TURN_CLOCKWISE ? SPIN_RAISE : SPIN_LOWER;
    if (camera->spin != spin)
        turntable_toggle_spin(camera, spin == SPIN_NONE ? camera->spin : spin, v->f->now);
}

void run_camera(const creation_view *v, element *page) {
    element *buttons = element_find(page, APPEARANCE_CAMERA),
            *viewport = element_find(page, APPEARANCE_VIEWPORT);
    turntable *camera = &v->own->camera;
    follow_state(v);
    run_turn_button(v, element_find(buttons, CAMERA_CLOCKWISE), TURN_CLOCKWISE);
    run_turn_button(v, element_find(buttons, CAMERA_ANTICLOCKWISE), TURN_ANTICLOCKWISE);
    run_zoom_button(v, element_find(buttons, CAMERA_ZOOM_IN), false);
    run_zoom_button(v, element_find(buttons, CAMERA_ZOOM_OUT), true);

    // The Face tab takes the hat off, but only in the picture.
    appearance looks = v->draft->appearance;
    if (!creation_spin_is_garment(v->creation->spin)) looks.headgear.style = NO_STYLE;
    bool was_in = turntable_is_zoomed_in(camera), was_turning = camera->spin != SPIN_NONE;
    show_figure(v->f, viewport, camera, &looks);
    if (was_in != turntable_is_zoomed_in(camera)) send_command(v->f, command_of(zoom_figure, .out = was_in));
    if (was_turning && camera->spin == SPIN_NONE)
        send_command(v->f, command_of(turn_figure, .turn = TURN_NONE));
}
