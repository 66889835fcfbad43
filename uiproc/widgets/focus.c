// The keyboard focus. The root and each modal element have their own, so closing a dialog puts it back.
#include "uiproc/widgets/focus.h"

#include "uiproc/widgets/element_state.h"
#include "uiproc/widgets/scroll.h"
#include "uiproc/widgets/selection.h"

static element *topmost_modal(element *e) {
    element *found = e->desc.modal ? e : NULL;
    EACH_CHILD(child, e) {
        element *inner = child->desc.hidden ? NULL : topmost_modal(child);
        if (inner) found = inner;
    }
    return found;
}

element *focus_scope(element *root) {
    element *modal = topmost_modal(root);
    return modal ? modal : root;
}

static element *scope_of(element *e) {
    while (e->parent && !e->desc.modal) e = e->parent;
    return e;
}

element *focus_find(element *scope) {
    if (widget_has_focus(scope)) return scope;
    EACH_CHILD(child, scope) {
        element *found = child->desc.modal ? NULL : focus_find(child);
        if (found) return found;
    }
    return NULL;
}

void widget_drop_focus(element *e) {
    if (e) e->flags &= ~FLAG_FOCUSED;
}

void focus_set(element *scope, element *e) {
    widget_drop_focus(focus_find(scope));
    if (e) e->flags |= FLAG_FOCUSED;
}

void widget_give_focus(element *e) {
    if (!e) return;
    focus_set(scope_of(e), e);
    if (e->desc.kind == ELEMENT_ENTRY) selection_select_all(e);
}

bool focus_is_allowed(const element *e) {
    if (e->desc.skips_focus || e->ghosted || e->row != NO_ROW || e->slider.scrolls) return false;
    if (e->parent && e->parent->desc.kind == ELEMENT_SLIDER) return false;
    if (e->desc.kind == ELEMENT_LIST) return e->list.count > 0;
    return element_is_control(e) || scroll_is_possible(e) || (e->desc.selectable && *widget_text(e));
}

typedef void visitor(element *e, void *search);

static void visit_focusable(element *e, visitor *visit, void *search) {
    if (!e->shown) return;
    if (focus_is_allowed(e)) visit(e, search);
    EACH_CHILD(child, e) visit_focusable(child, visit, search);
}

typedef struct {
    element *first, *last, *before, *after;
    bool passed;
} tab_order;

static void note_order(element *e, void *search) {
    tab_order *order = search;
    if (order->passed && !order->after) order->after = e;
    if (widget_has_focus(e)) {
        order->passed = true;
        order->before = order->last;
    }
    if (!order->first) order->first = e;
    order->last = e;
}

void focus_step(element *scope, bool back) {
    tab_order order = {0};
    visit_focusable(scope, note_order, &order);
    element *neighbour = back ? order.before : order.after, *wrapped = back ? order.last : order.first;
    widget_give_focus(neighbour ? neighbour : wrapped);
}

typedef struct {
    rect from;
    point direction;
    element *best;
    float best_cost;
} nearest_search;

static float gap_between(float a, float a_size, float b, float b_size) {
    return fmaxf(fmaxf(b - a - a_size, a - b - b_size), 0);
}

static void note_distance(element *e, void *search) {
    enum { SIDEWAYS_COST = 4 };
    nearest_search *n = search;
    point from = rect_center(n->from), to = rect_center(e->box);
    float ahead = (to.x - from.x) * n->direction.x + (to.y - from.y) * n->direction.y;
    float aside = n->direction.x ? gap_between(n->from.y, n->from.h, e->box.y, e->box.h)
                                 : gap_between(n->from.x, n->from.w, e->box.x, e->box.w);
    float cost = ahead + SIDEWAYS_COST * aside;
    if (ahead < (n->direction.x ? n->from.w : n->from.h) / 2 || cost >= n->best_cost) return;
    n->best = e;
    n->best_cost = cost;
}

bool focus_toward(element *scope, point direction) {
    const element *from = focus_find(scope);
    if (!from) return false;
    nearest_search search = {.from = from->box, .direction = direction, .best_cost = INFINITY};
    visit_focusable(scope, note_distance, &search);
    widget_give_focus(search.best);
    return search.best != NULL;
}
