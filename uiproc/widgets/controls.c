// What controllers set on, and ask of, any element.
#include <stdlib.h>

#include "uiproc/widgets/private.h"

void set_visible(element *e, bool visible) {
    if (e) e->desc.hidden = !visible;
}

void set_enabled(element *e, bool enabled) {
    if (e) e->disabled = !enabled;
}

void set_selected(element *e, bool selected) {
    if (e) e->selected = selected;
}

void set_state(element *e, uint32_t state) {
    if (e) e->state = state;
}

void set_text(element *e, const char *text) {
    if (!text) text = "";
    if (!e || (e->text && !e->prose.run_count && strcmp(e->text, text) == 0)) return;
    prose_replace(e, copy_text(text));
    move_caret_to_end(e);
}

void set_textf(element *e, const char *format, ...) {
    if (!e) return;
    arena scratch = {0};
    set_text(e, FORMAT_ARGUMENTS(&scratch, format));
    arena_free(&scratch);
}

void set_tooltip(element *e, const char *text) {
    if (!text) text = "";
    if (!e || (e->tooltip && strcmp(e->tooltip, text) == 0)) return;
    free(e->tooltip);
    e->tooltip = copy_text(text);
}

void set_icon(element *e, icon which) {
    if (e) e->desc.icon = which;
}

void set_ink(element *e, color ink) {
    if (e) e->desc.look.ink = ink;
}

void set_fill(element *e, color fill) {
    if (e) e->desc.look.box.fill = fill;
}

void set_picture(element *e, const draw_image *picture, color tint) {
    if (!e) return;
    e->desc.look.picture = picture;
    e->desc.look.picture_style = (image_style){.tint = tint};
}

void set_painter(element *e, painter *paint, const void *data) {
    if (!e) return;
    e->paint = paint;
    e->paint_data = data;
}

const char *text_of(const element *e) {
    if (e && e->text) return e->text;
    return e && e->look.text ? e->look.text : "";
}

bool is_visible(const element *e) { return e && !e->desc.hidden && (!e->parent || is_visible(e->parent)); }

static bool marked(const element *e, unsigned mark) { return e && e->marks & mark; }

bool is_hovered(const element *e) { return marked(e, MARK_HOVERED); }
bool is_held(const element *e) { return marked(e, MARK_HELD); }
bool has_focus(const element *e) { return marked(e, MARK_FOCUSED); }

static bool happened(const element *e, unsigned kind) { return e && e->happened.kinds & kind; }

bool clicked(const element *e) { return happened(e, HAPPENED_CLICK); }
bool edited(const element *e) { return happened(e, HAPPENED_EDIT); }
bool submitted(const element *e) { return happened(e, HAPPENED_SUBMIT); }
bool overflowed(const element *e) { return happened(e, HAPPENED_OVERFLOW); }
bool rejected(const element *e) { return happened(e, HAPPENED_REJECT); }
bool slid(const element *e) { return happened(e, HAPPENED_SLIDE); }

const char *clicked_link(const element *e) {
    return clicked(e) && selection_start(e) == selection_end(e) ? prose_link_at(e, e->happened.at) : NULL;
}

float dragged(const element *e) { return e ? e->happened.drag : 0; }
float wheeled(const element *e) { return e ? e->happened.wheel : 0; }
rect box_of(const element *e) { return e ? e->box : (rect){0}; }
point click_point(const element *e) { return e ? e->happened.at : (point){0}; }
