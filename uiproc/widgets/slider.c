// Sliders, scrollbars and the value of a meter.
#include "uiproc/widgets/private.h"

enum { SCROLL_STEP = 20, DEFAULT_STEPS = 20, STEPS_IN_A_PAGE = 5 };

static double within_range(double value) { return fmin(fmax(value, 0), 1); }

void widget_set_value(element *e, double value) {
    if (e && !widget_is_held(e)) e->slider.value = within_range(value);
}

void widget_set_step(element *e, double step) {
    if (e) e->slider.step = step;
}

double widget_value(const element *e) { return e ? e->slider.value : 0; }

static float along(const element *e, point p) { return e->desc.vertical ? p.y : p.x; }

static float length_of(const element *e, element *part) { return part ? along(e, layout_size(part)) : 0; }

// Moves a part along the slider, and leaves it where it is across it.
static void put(const element *e, element *part, float start, float length) {
    if (!part) return;
    rect box = part->box;
    layout_place(part, e->desc.vertical ? (rect){box.x, start, box.w, length}
                                        : (rect){start, box.y, length, box.h});
}

// Retail moves the arrows to the two ends, wherever the layout has them (0x00470AA0).
void slider_place_parts(element *e) {
    element *less = element_find(e, e->desc.less_button), *more = element_find(e, e->desc.more_button);
    element *thumb = element_find(e, SLIDER_THUMB);
    float start = along(e, (point){e->box.x, e->box.y}), end = start + along(e, (point){e->box.w, e->box.h});
    put(e, less, start, length_of(e, less));
    put(e, more, end - length_of(e, more), length_of(e, more));

    slider_state *s = &e->slider;
    s->start = start + length_of(e, less);
    float room = fmaxf(end - length_of(e, more) - s->start, 0);
    s->thumb = length_of(e, thumb);
    if (e->desc.proportional && s->scrolls)
        s->thumb = fmaxf(s->thumb, room * s->scrolls->scroll.view / fmaxf(s->scrolls->scroll.content, 1));
    s->thumb = fminf(s->thumb, room);
    s->travel = room - s->thumb;
    put(e, thumb, s->start + (float)s->value * s->travel, s->thumb);
    widget_set_value(element_find(e, SLIDER_TRACK), s->value);
}

static void slide_to(element *e, double value) {
    value = within_range(value);
    if (value == e->slider.value) return;
    e->slider.value = value;
    e->happened.kinds |= HAPPENED_SLIDE;
    element *target = e->slider.scrolls;
    if (target) scroll_to(target, (float)value * (target->scroll.content - target->scroll.view));
}

void slider_press(element *e, point at) {
    slider_state *s = &e->slider;
    s->grip = along(e, at) - s->start - (float)s->value * s->travel;
    if (s->grip >= 0 && s->grip < s->thumb) return;
    s->grip = s->thumb / 2;
    slider_drag(e, at);
}

void slider_drag(element *e, point at) {
    const slider_state *s = &e->slider;
    if (s->travel > 0) slide_to(e, (along(e, at) - s->grip - s->start) / s->travel);
}

void slider_nudge(element *e, float steps) {
    const slider_state *s = &e->slider;
    if (s->scrolls)
        scroll_to(s->scrolls, s->scrolls->scroll.offset + steps * SCROLL_STEP);
    else
        slide_to(e, s->value + steps * (s->step ? s->step : 1.0 / DEFAULT_STEPS));
}

bool slider_key(element *e, int key) {
    float forward = e->desc.vertical ? -1 : 1;
    if (key == (e->desc.vertical ? KEY_UP : KEY_LEFT))
        slider_nudge(e, -1);
    else if (key == (e->desc.vertical ? KEY_DOWN : KEY_RIGHT))
        slider_nudge(e, 1);
    else if (key == KEY_PAGE_UP)
        slider_nudge(e, forward * STEPS_IN_A_PAGE);
    else if (key == KEY_PAGE_DOWN)
        slider_nudge(e, -forward * STEPS_IN_A_PAGE);
    else if (key == KEY_HOME)
        slide_to(e, 0);
    else if (key == KEY_END)
        slide_to(e, 1);
    else
        return false;
    return true;
}
