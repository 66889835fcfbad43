// Scrolling, which lists and wrapped texts share.
#include "uiproc/widgets/scroll.h"

#include "uiproc/widgets/element_state.h"

static float range_of(const element *e) { return fmaxf(e->scroll.content - e->scroll.view, 0); }

bool scroll_is_possible(const element *e) { return range_of(e) >= 1; }

void scroll_to(element *e, float offset) {
    e->scroll.offset = fminf(fmaxf(offset, 0), range_of(e));
    e->scroll.scrolled_back = e->scroll.offset < range_of(e) - 1;
}

void widget_scroll_pages(element *e, float pages) {
    const float kept_in_view = 0.15f;
    if (e && e->scroll.view > 0) scroll_to(e, e->scroll.offset + pages * e->scroll.view * (1 - kept_in_view));
}

double scroll_fraction(const element *e) {
    return scroll_is_possible(e) ? e->scroll.offset / range_of(e) : 0;
}

void scroll_set_extent(element *e, float content, float view) {
    e->scroll.content = content;
    e->scroll.view = view;
    scroll_to(e, e->desc.follows_end && !e->scroll.scrolled_back ? INFINITY : e->scroll.offset);
}
