// What controllers set on, and ask of, any element.
#include <stdlib.h>

#include "uiproc/widgets/element_state.h"
#include "uiproc/widgets/text_spans.h"

void widget_set_visible(element *e, bool visible) {
    if (e) e->desc.hidden = !visible;
}

void widget_set_enabled(element *e, bool enabled) {
    if (e) e->disabled = !enabled;
}

void widget_set_selected(element *e, bool selected) {
    if (e) e->selected = selected;
}

void widget_set_state(element *e, uint32_t state) {
    if (e) e->state = state;
}

void widget_move_caret_to_end(element *e) {
    if (!e || e->desc.kind != ELEMENT_ENTRY) return;
    e->selection.caret = e->text ? strlen(e->text) : 0;
    e->selection.anchor = e->selection.caret;
}

void widget_set_text(element *e, const char *text) {
    if (!text) text = "";
    if (!e || (e->text && !e->text_layout.runs.count && strcmp(e->text, text) == 0)) return;
    text_spans_replace(e, memory_copy_text(text));
    widget_move_caret_to_end(e);
}

void widget_set_textf(element *e, const char *format, ...) {
    if (!e) return;
    arena scratch = {0};
    widget_set_text(e, FORMAT_ARGUMENTS(&scratch, format));
    arena_free(&scratch);
}

void widget_set_tooltip(element *e, const char *text) {
    if (!text) text = "";
    if (!e || (e->tooltip && strcmp(e->tooltip, text) == 0)) return;
    free(e->tooltip);
    e->tooltip = memory_copy_text(text);
}

void widget_set_icon(element *e, icon which) {
    if (e) e->desc.icon = which;
}

void widget_set_ink(element *e, color ink) {
    if (e) e->desc.look.ink = ink;
}

void widget_set_fill(element *e, color fill) {
    if (e) e->desc.look.box.fill = fill;
}

void widget_set_picture(element *e, const draw_image *picture, color tint) {
    if (!e) return;
    e->desc.look.picture = picture;
    e->desc.look.picture_style = (image_style){.tint = tint};
}

void widget_set_painter(element *e, paint_callback *paint, const void *data) {
    if (!e) return;
    e->paint = paint;
    e->paint_data = data;
}

const char *widget_text(const element *e) {
    if (e && e->text) return e->text;
    return e && e->look.text ? e->look.text : "";
}

bool widget_is_visible(const element *e) {
    return e && !e->desc.hidden && (!e->parent || widget_is_visible(e->parent));
}

static bool has_flag(const element *e, unsigned mark) { return e && e->flags & mark; }

bool widget_is_hovered(const element *e) { return has_flag(e, FLAG_HOVERED); }
bool widget_is_held(const element *e) { return has_flag(e, FLAG_HELD); }
bool widget_has_focus(const element *e) { return has_flag(e, FLAG_FOCUSED); }

static bool has_result(const element *e, unsigned kind) { return e && e->result.kinds & kind; }

bool widget_clicked(const element *e) { return has_result(e, RESULT_CLICK); }
bool widget_pressed(const element *e) { return has_result(e, RESULT_PRESS); }
bool widget_double_clicked(const element *e) { return has_result(e, RESULT_SECOND_PRESS); }
bool widget_edited(const element *e) { return has_result(e, RESULT_EDIT); }
bool widget_submitted(const element *e) { return has_result(e, RESULT_SUBMIT); }
bool widget_overflowed(const element *e) { return has_result(e, RESULT_OVERFLOW); }
bool widget_rejected(const element *e) { return has_result(e, RESULT_REJECT); }
bool widget_slid(const element *e) { return has_result(e, RESULT_SLIDE); }

float widget_dragged(const element *e) { return e ? e->result.drag.x : 0; }
point widget_dragged_by(const element *e) { return e ? e->result.drag : (point){0}; }
float widget_wheeled(const element *e) { return e ? e->result.wheel : 0; }
rect widget_box(const element *e) { return e ? e->box : (rect){0}; }

rect widget_room(element *e) {
    if (e) e->box_was_read = true;
    return widget_box(e);
}

point widget_click_point(const element *e) { return e ? e->result.at : (point){0}; }
