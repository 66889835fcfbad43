// Sliders, scrollbars and the value of a meter.
#include "uiproc/widgets/slider.h"

#include "uiproc/widgets/element_state.h"
#include "uiproc/widgets/scroll.h"

enum { SCROLL_STEP = 20, DEFAULT_STEPS = 20, STEPS_IN_A_PAGE = 5 };

static double within_range(double value) { return fmin(fmax(value, 0), 1); }

void widget_set_value(element *e, double value) {
    if (e && !widget_is_held(e)) e->slider.value = within_range(value);
}

void widget_set_step(element *e, double step) {
    if (e) e->slider.step = step;
}

double widget_value(const element *e) { return e ? e->slider.value : 0; }

float slider_along(const element *e, point p) { return e->desc.vertical ? p.y : p.x; }

static void slide_to(element *e, double value) {
    value = within_range(value);
    if (value == e->slider.value) return;
    e->slider.value = value;
    e->result.kinds |= RESULT_SLIDE;
    element *target = e->slider.scrolls;
    if (target) scroll_to(target, (float)value * (target->scroll.content - target->scroll.view));
}

void slider_press(element *e, point at) {
    slider_state *s = &e->slider;
    s->grip = slider_along(e, at) - s->start - (float)s->value * s->travel;
    if (s->grip >= 0 && s->grip < s->thumb) return;
    s->grip = s->thumb / 2;
    slider_drag(e, at);
}

void slider_drag(element *e, point at) {
    const slider_state *s = &e->slider;
    if (s->travel > 0) slide_to(e, (slider_along(e, at) - s->grip - s->start) / s->travel);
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
