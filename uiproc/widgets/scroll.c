// Scrolling, which lists and wrapped texts share.
#include "uiproc/widgets/private.h"

static float range_of(const element *e) { return fmaxf(e->scroll.content - e->scroll.view, 0); }

bool can_scroll(const element *e) { return range_of(e) >= 1; }

void scroll_to(element *e, float offset) {
    e->scroll.offset = fminf(fmaxf(offset, 0), range_of(e));
    e->scroll.left_end = e->scroll.offset < range_of(e) - 1;
}

void widget_scroll_pages(element *e, float pages) {
    const float kept_in_view = 0.15f;
    if (e && e->scroll.view > 0) scroll_to(e, e->scroll.offset + pages * e->scroll.view * (1 - kept_in_view));
}

element *scroll_settle(element *e, float content, float view) {
    e->scroll.content = content;
    e->scroll.view = view;
    scroll_to(e, e->desc.follows_end && !e->scroll.left_end ? INFINITY : e->scroll.offset);

    element *bar = element_find(e, e->desc.scrollbar);
    if (!bar) bar = element_find(e->parent, e->desc.scrollbar);
    if (!bar || bar->desc.kind != ELEMENT_SLIDER) return NULL;
    bar->slider.scrolls = e;
    bar->slider.value = can_scroll(e) ? e->scroll.offset / range_of(e) : 0;
    if (bar->desc.hides_idle) bar->shown = can_scroll(e);
    slider_place_parts(bar);
    return bar;
}
