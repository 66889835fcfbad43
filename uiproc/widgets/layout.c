// Gives each element its look and its box.
#include "common/dat/layout.h"
#include "uiproc/widgets/private.h"

#define EACH_SHOWN(child, e) EACH_CHILD(child, e) if (child->shown && child->row == NO_ROW)

typedef struct {
    font_library *fonts;
    bool focus_shown;
} dresser;

static condition own_condition(const dresser *d, const element *e) {
    return (condition){
        .state = e->state,
        .ghosted = e->ghosted,
        .selected = e->selected,
        .pressed = widget_is_held(e) && (widget_is_hovered(e) || e->desc.kind == ELEMENT_SLIDER),
        .hovered = widget_is_hovered(e),
        .focused = widget_has_focus(e) && (d->focus_shown || e->desc.kind == ELEMENT_ENTRY),
    };
}

// `passed` is the condition that a parent passes to its children, as retail's states do (0x00464E70).
static void dress(const dresser *d, element *e, const condition *passed) {
    e->shown = !e->desc.hidden;
    if (!e->shown) return;
    e->ghosted = e->disabled || (e->parent && e->parent->ghosted);
    condition c = own_condition(d, e);
    if (element_is_control(e)) passed = NULL;
    if (passed) {
        c = *passed;
        c.ghosted |= e->ghosted;
        c.selected |= e->selected;
        if (e->state) c.state = e->state;
    }

    const style *s = e->desc.style;
    const state_look *state = style_state(s, c);
    e->look = s ? s->base : (look){0};
    if (state) style_overlay_look(&e->look, &state->look);
    style_overlay_look(&e->look, &e->desc.look);
    e->shown = !e->look.hidden;
    typeface type = e->look.type;
    e->font = type.bitmap ? type.bitmap : type.size ? font_get(d->fonts, type.weight, type.size) : NULL;

    bool passes = (state && state->to_children) || (s ? s->to_children : passed != NULL) ||
                  e->desc.kind == ELEMENT_SLIDER;
    EACH_CHILD(child, e) dress(d, child, passes ? &c : NULL);
}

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
    return limited(e, fmaxf(prose_width(e), children + e->desc.padding.left + e->desc.padding.right));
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
static float share_out(element *e, bool across, float room, float breadth) {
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
            excess = fmaxf(excess, prose_height(child, child->desc.frame.w) - child->desc.frame.h);
    }
    return excess;
}

static float natural_height(element *e, float width) {
    if (fixed_height(e)) return fixed_height(e) + (e->desc.fits_text ? text_excess(e) : 0);
    if (e->desc.kind == ELEMENT_LIST)
        return list_natural_height(e) + e->look.margin.top + e->look.margin.bottom;
    float inner = width - e->desc.padding.left - e->desc.padding.right, children = 0, gap = 0;
    if (e->desc.flow == FLOW_ROW) share_out(e, true, inner, 0);
    EACH_SHOWN(child, e) {
        float height =
            natural_height(child, e->desc.flow == FLOW_ROW ? child->box.w : width_within(child, inner));
        children = e->desc.flow == FLOW_COLUMN ? children + gap + height : fmaxf(children, height);
        gap = e->desc.gap;
    }
    return fmaxf(prose_height(e, width), children + e->desc.padding.top + e->desc.padding.bottom);
}

point layout_size(element *e) {
    float width = natural_width(e);
    return (point){width, natural_height(e, width)};
}

static void fit_across(element *e, rect room, rect *box) {
    box->w = width_within(e, room.w);
    placement where = !e->desc.align_x && e->desc.max_width ? PLACE_CENTER : e->desc.align_x;
    box->x = room.x + roundf(aligned(where, room.w - box->w));
}

static void fit_down(element *e, rect room, rect *box, placement usually) {
    box->h = e->desc.align_y || fixed_height(e) ? fminf(natural_height(e, box->w), room.h) : room.h;
    box->y = room.y + roundf(aligned(e->desc.align_y ? e->desc.align_y : usually, room.h - box->h));
}

static void place_in_line(element *e, rect room) {
    bool across = e->desc.flow == FLOW_ROW;
    float spare = across ? share_out(e, true, room.w, room.h) : share_out(e, false, room.h, room.w);
    float at = (across ? room.x : room.y) + roundf(aligned(e->desc.pack, spare));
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

void layout_place(element *e, rect box) {
    e->box = box;
    rect room = rect_less(box, e->desc.padding);
    if (e->desc.flow == FLOW_ROW || e->desc.flow == FLOW_COLUMN) {
        place_in_line(e, room);
    } else {
        EACH_SHOWN(child, e)
        layout_place(child,
                     e->desc.flow == FLOW_STACK ? box_in_stack(child, room) : box_by_anchors(child, e));
    }
    if (e->desc.kind == ELEMENT_LIST)
        list_place(e);
    else if (e->desc.kind == ELEMENT_SLIDER)
        slider_place_parts(e);
    else if (e->desc.kind == ELEMENT_ENTRY)
        entry_place(e);
    else if (e->desc.wraps)
        prose_place(e);
}

static bool lists_have_their_rows(const element *e) {
    if (!e->shown) return true;
    if (e->desc.kind == ELEMENT_LIST) return list_has_its_rows(e);
    EACH_CHILD(child, e) if (!lists_have_their_rows(child)) return false;
    return true;
}

bool layout_tree(element *root, rect area, font_library *fonts, bool focus_shown) {
    dress(&(dresser){fonts, focus_shown}, root, NULL);
    layout_place(root, area);
    return lists_have_their_rows(root);
}
