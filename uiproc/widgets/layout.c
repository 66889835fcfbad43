// Gives each element its box.
#include "uiproc/widgets/layout.h"

#include "common/dat/layout.h"
#include "uiproc/widgets/element_state.h"
#include "uiproc/widgets/entry.h"
#include "uiproc/widgets/list.h"
#include "uiproc/widgets/scroll.h"
#include "uiproc/widgets/slider.h"
#include "uiproc/widgets/style_resolver.h"
#include "uiproc/widgets/text_layout.h"

#define EACH_SHOWN(child, e) EACH_CHILD(child, e) if (child->shown && child->row == NO_ROW)

static float fixed_width(const element *e) { return e->desc.width ? e->desc.width : e->desc.frame.w; }
static float fixed_height(const element *e) { return e->desc.height ? e->desc.height : e->desc.frame.h; }

static float limited(const element *e, float width) {
    return e->desc.max_width ? fminf(width, e->desc.max_width) : width;
}

static float natural_width(element *e) {
    if (fixed_width(e)) return fixed_width(e);
    float children = 0, gap = 0;
    EACH_SHOWN(child, e) {
        float width = natural_width(child);
        children = e->desc.flow == FLOW_ROW ? children + gap + width : fmaxf(children, width);
        gap = e->desc.gap;
    }
    return limited(e, fmaxf(text_layout_width(e), children + e->desc.padding.left + e->desc.padding.right));
}

// A child's width in a column or stack that has `room` for it.
static float width_within(element *e, float room) {
    if (fixed_width(e)) return e->desc.frame.w ? fixed_width(e) : fminf(fixed_width(e), room);
    return e->desc.align_x ? fminf(natural_width(e), room) : limited(e, room);
}

// Moves and sizes a child along one axis, for a parent whose length went from `before` to `after`.
static void anchor(float *start, float *size, uint8_t start_edge, uint8_t end_edge, float before,
                   float after) {
    dat_extent moved = dat_anchor((dat_extent){(int32_t)*start, (int32_t)*size, start_edge, end_edge},
                                  (int32_t)before, (int32_t)lroundf(after));
    *start = (float)moved.start;
    *size = fmaxf((float)moved.length, 0);
}

static float natural_height(element *e, float width);

// Shares the room along a row or column among its children, leaving each one's size in its box.
static float distribute(element *e, bool across, float room, float breadth) {
    float used = 0, gap = 0, growth = 0, shrinkable = 0;
    EACH_SHOWN(child, e) {
        float *size = across ? &child->box.w : &child->box.h;
        if (child->desc.grow)
            *size = across ? child->desc.width : child->desc.height;
        else
            *size = across ? natural_width(child) : natural_height(child, width_within(child, breadth));
        if (across && !fixed_width(child)) shrinkable += *size;
        used += gap + *size;
        gap = e->desc.gap;
        growth += child->desc.grow;
    }
    float spare = room - used, lacking = fminf(-spare, shrinkable);
    EACH_SHOWN(child, e) {
        float *size = across ? &child->box.w : &child->box.h, before = *size;
        if (lacking > 0 && !fixed_width(child)) *size -= lacking * *size / shrinkable;
        if (spare <= 0 || !child->desc.grow) continue;
        *size += roundf(spare * child->desc.grow / growth);
        if (across) *size = limited(child, *size);
        spare -= *size - before;
        growth -= child->desc.grow;
    }
    return fmaxf(spare, 0);
}

// How much taller than its frame an anchored element must be for its wrapped text.
static float text_excess(element *e) {
    float excess = 0;
    EACH_SHOWN(child, e) {
        if (child->desc.wraps)
            excess = fmaxf(excess, text_layout_height(child, child->desc.frame.w) - child->desc.frame.h);
    }
    return excess;
}

static float natural_height(element *e, float width) {
    if (fixed_height(e)) return fixed_height(e) + (e->desc.fits_text ? text_excess(e) : 0);
    if (e->desc.kind == ELEMENT_LIST)
        return list_natural_height(e) + e->look.margin.top + e->look.margin.bottom;
    float inner = width - e->desc.padding.left - e->desc.padding.right, children = 0, gap = 0;
    if (e->desc.flow == FLOW_ROW) distribute(e, true, inner, 0);
    EACH_SHOWN(child, e) {
        float height =
            natural_height(child, e->desc.flow == FLOW_ROW ? child->box.w : width_within(child, inner));
        children = e->desc.flow == FLOW_COLUMN ? children + gap + height : fmaxf(children, height);
        gap = e->desc.gap;
    }
    return fmaxf(text_layout_height(e, width), children + e->desc.padding.top + e->desc.padding.bottom);
}

point layout_size(element *e) {
    float width = natural_width(e);
    return (point){width, natural_height(e, width)};
}

static void fit_across(element *e, rect room, rect *box) {
    box->w = width_within(e, room.w);
    placement where = !e->desc.align_x && e->desc.max_width ? PLACE_CENTER : e->desc.align_x;
    box->x = room.x + roundf(placement_offset(where, room.w - box->w));
}

static void fit_down(element *e, rect room, rect *box, placement usually) {
    box->h = e->desc.align_y || fixed_height(e) ? fminf(natural_height(e, box->w), room.h) : room.h;
    box->y = room.y + roundf(placement_offset(e->desc.align_y ? e->desc.align_y : usually, room.h - box->h));
}

static void place_in_line(element *e, rect room) {
    bool across = e->desc.flow == FLOW_ROW;
    float spare = distribute(e, across, across ? room.w : room.h, across ? room.h : room.w);
    float at = (across ? room.x : room.y) + roundf(placement_offset(e->desc.pack, spare));
    EACH_SHOWN(child, e) {
        rect box = {at, at, child->box.w, child->box.h};
        if (across)
            fit_down(child, room, &box, PLACE_CENTER);
        else
            fit_across(child, room, &box);
        layout_place(child, box);
        at += (across ? box.w : box.h) + e->desc.gap;
    }
}

static rect box_in_stack(element *child, rect room) {
    rect box;
    fit_across(child, room, &box);
    fit_down(child, room, &box, PLACE_START);
    return box;
}

static rect box_by_anchors(const element *child, const element *parent) {
    rect box = child->desc.frame;
    const uint8_t *edges = child->desc.edges;
    anchor(&box.x, &box.w, edges[0], edges[2], parent->desc.frame.w, parent->box.w);
    anchor(&box.y, &box.h, edges[1], edges[3], parent->desc.frame.h, parent->box.h);
    return (rect){parent->box.x + box.x, parent->box.y + box.y, box.w, box.h};
}

static float length_of(const element *slider, element *part) {
    return part ? slider_along(slider, layout_size(part)) : 0;
}

// Moves a part along the slider's axis, and leaves its position across the axis alone.
static void place_along(const element *slider, element *part, float start, float length) {
    if (!part) return;
    rect box = part->box;
    layout_place(part, slider->desc.vertical ? (rect){box.x, start, box.w, length}
                                             : (rect){start, box.y, length, box.h});
}

// Puts the arrows at the two ends, wherever the layout has them, and the thumb between (retail 0x00470AA0).
static void slider_place_parts(element *e) {
    element *less = element_find(e, e->desc.less_button), *more = element_find(e, e->desc.more_button);
    element *thumb = element_find(e, SLIDER_THUMB);
    float start = slider_along(e, (point){e->box.x, e->box.y}),
          end = start + slider_along(e, (point){e->box.w, e->box.h});
    place_along(e, less, start, length_of(e, less));
    place_along(e, more, end - length_of(e, more), length_of(e, more));

    slider_state *s = &e->slider;
    s->start = start + length_of(e, less);
    float room = fmaxf(end - length_of(e, more) - s->start, 0);
    s->thumb = length_of(e, thumb);
    if (e->desc.proportional && s->scrolls)
        s->thumb = fmaxf(s->thumb, room * s->scrolls->scroll.view / fmaxf(s->scrolls->scroll.content, 1));
    s->thumb = fminf(s->thumb, room);
    s->travel = room - s->thumb;
    place_along(e, thumb, s->start + (float)s->value * s->travel, s->thumb);
    widget_set_value(element_find(e, SLIDER_TRACK), s->value);
}

// Makes an element's scrollbar show its scroll position. Returns the scrollbar, or NULL if it has none.
static element *place_scrollbar(element *e) {
    element *bar = element_find(e, e->desc.scrollbar);
    if (!bar) bar = element_find(e->parent, e->desc.scrollbar);
    if (!bar || bar->desc.kind != ELEMENT_SLIDER) return NULL;
    bar->slider.scrolls = e;
    bar->slider.value = scroll_fraction(e);
    if (bar->desc.auto_hide) bar->shown = scroll_is_possible(e);
    slider_place_parts(bar);
    return bar;
}

static void place_rows(element *list) {
    rect area = rect_inset_by(list->box, list->look.margin);
    list_update_scroll(list, area.h);
    const element *bar = place_scrollbar(list);
    if (bar && bar->shown && bar->parent == list) area.w = fminf(area.w, bar->box.x - area.x);
    EACH_ROW(row, list) layout_place(row, list_row_box(list, row, area));
}

static void place_wrapped_text(element *e) {
    if (!e->font) return;
    text_layout_update(e);
    place_scrollbar(e);
}

void layout_place(element *e, rect box) {
    e->was_misread = e->box_was_read && !rect_equal(e->box, box);
    e->box_was_read = false;
    e->box = box;
    rect room = rect_inset_by(box, e->desc.padding);
    if (e->desc.flow == FLOW_ROW || e->desc.flow == FLOW_COLUMN) {
        place_in_line(e, room);
    } else {
        EACH_SHOWN(child, e)
        layout_place(child,
                     e->desc.flow == FLOW_STACK ? box_in_stack(child, room) : box_by_anchors(child, e));
    }
    if (e->desc.kind == ELEMENT_LIST)
        place_rows(e);
    else if (e->desc.kind == ELEMENT_SLIDER)
        slider_place_parts(e);
    else if (e->desc.kind == ELEMENT_ENTRY)
        entry_place(e);
    else if (e->desc.wraps)
        place_wrapped_text(e);
}

static bool is_settled(const element *e) {
    if (!e->shown) return true;
    if (e->was_misread) return false;
    if (e->desc.kind == ELEMENT_LIST) return list_has_its_rows(e);
    EACH_CHILD(child, e) if (!is_settled(child)) return false;
    return true;
}

bool layout_tree(element *root, rect area, font_library *fonts, bool focus_shown) {
    style_resolver_run(root, fonts, focus_shown);
    layout_place(root, area);
    return is_settled(root);
}
