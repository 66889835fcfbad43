// Takes each input event to the element that it concerns.
#include "uiproc/widgets/ui_root.h"

#include "uiproc/widgets/private.h"

enum { WHEEL_STEP = 56, KEY_SCROLL_STEP = 20, KEY_DRAG_STEP = 24 };

static const seconds TOOLTIP_DELAY = 0.55;

typedef bool wanted(element *e);

// The topmost element at a point that is wanted, or else one that hides all below it.
static element *hit(element *e, point at, wanted *is_wanted) {
    if (!e->shown) return NULL;
    bool inside = rect_contains(e->box, at);
    for (element *child = e->children ? e->children->prev : NULL; child;
         child = child == e->children ? NULL : child->prev) {
        if (child->row != NO_ROW && !rect_contains(rect_less(e->box, e->look.margin), at)) continue;
        element *found = hit(child, at, is_wanted);
        if (found) return found;
    }
    return e->desc.modal || (inside && (e->desc.blocks || is_wanted(e))) ? e : NULL;
}

static bool takes_clicks(element *e) { return element_is_control(e) || e->desc.selectable; }

static bool takes_wheel(element *e) {
    return can_scroll(e) || e->desc.kind == ELEMENT_SLIDER || e->desc.kind == ELEMENT_VIEWPORT;
}

static const char *tooltip_of(element *e) {
    const char *own = e->tooltip ? e->tooltip : e->desc.tooltip;
    return own && *own ? own : prose_is_cut(e) ? widget_text(e) : NULL;
}

static bool has_tooltip(element *e) { return tooltip_of(e) != NULL; }

static element *under_pointer(const ui_root *d, wanted *is_wanted) {
    element *e = d->pointer_inside ? hit(d->root, d->pointer, is_wanted) : NULL;
    return e && is_wanted(e) ? e : NULL;
}

static element *held_in(element *e) {
    if (e->marks & MARK_HELD) return e;
    EACH_CHILD(child, e) {
        element *found = held_in(child);
        if (found) return found;
    }
    return NULL;
}

static element *row_around(element *e) {
    while (e && e->row == NO_ROW) e = e->parent;
    return e;
}

// Marks `target` and the row that it is in, and nothing else. True if that changed anything.
static bool mark_hovered(element *e, element *target, const element *row) {
    bool was = e->marks & MARK_HOVERED, changed = was != (e == target || e == row);
    if (changed) e->marks ^= MARK_HOVERED;
    EACH_CHILD(child, e) changed |= mark_hovered(child, target, row);
    return changed;
}

static bool update_hover(ui_root *d) {
    element *target = under_pointer(d, takes_clicks);
    const element *held = held_in(d->root);
    if (held && held != target) target = NULL;
    return mark_hovered(d->root, target, row_around(target));
}

static void click(element *e, point at) {
    e->happened.kinds |= HAPPENED_CLICK;
    e->happened.at = at;
}

static void press(ui_root *d, const input_event *event) {
    d->focus_shown = false;
    element *e = under_pointer(d, takes_clicks), *keeper = e;
    if (e && e->ghosted) return;
    while (keeper && !can_focus(keeper)) keeper = keeper->parent;
    if (!e || keeper || !e->desc.skips_focus) focus_on(focus_scope(d->root), keeper);
    if (!e) return;
    e->marks |= MARK_HELD;
    if (can_select(e)) selection_press(e, event);
    if (e->desc.kind == ELEMENT_SLIDER) slider_press(e, event->at);
    const element *row = row_around(e);
    if (row) list_pick(row->parent, row->row, false);
    if (row == e && event->clicks == 2) list_pick(row->parent, row->row, true);
}

static void release(ui_root *d, bool completes) {
    element *e = held_in(d->root);
    if (!e) return;
    e->marks &= ~MARK_HELD;
    if (!completes || e->ghosted || under_pointer(d, takes_clicks) != e) return;
    click(e, d->pointer);
    element *slider = e->parent;
    if (slider && slider->desc.kind == ELEMENT_SLIDER)
        slider_nudge(slider, e->desc.id == slider->desc.less_button ? -1 : 1);
}

static void drag(ui_root *d, point from) {
    element *e = held_in(d->root);
    if (!e) return;
    if (can_select(e)) selection_drag(e, d->pointer);
    if (e->desc.kind == ELEMENT_SLIDER) slider_drag(e, d->pointer);
    e->happened.drag = d->pointer.x - from.x;
}

static void turn_wheel(ui_root *d, float notches) {
    element *e = under_pointer(d, takes_wheel);
    if (!e || e->ghosted) return;
    if (e->slider.scrolls) e = e->slider.scrolls;
    e->happened.wheel = notches;
    if (e->desc.kind == ELEMENT_SLIDER)
        slider_nudge(e, e->desc.vertical ? -notches : notches);
    else
        scroll_to(e, e->scroll.offset - notches * WHEEL_STEP);
}

static bool viewport_key(element *e, int key) {
    if (key == KEY_LEFT || key == KEY_RIGHT)
        e->happened.drag = key == KEY_LEFT ? -KEY_DRAG_STEP : KEY_DRAG_STEP;
    else if (key == '+' || key == '=' || key == '-')
        e->happened.wheel = key == '-' ? -1 : 1;
    else
        return false;
    return true;
}

static bool scrolling_key(element *e, int key) {
    if (key == KEY_UP || key == KEY_DOWN)
        scroll_to(e, e->scroll.offset + (key == KEY_UP ? -KEY_SCROLL_STEP : KEY_SCROLL_STEP));
    else if (key == KEY_PAGE_UP || key == KEY_PAGE_DOWN)
        widget_scroll_pages(e, key == KEY_PAGE_UP ? -1 : 1);
    else if (key == KEY_HOME || key == KEY_END)
        scroll_to(e, key == KEY_HOME ? 0 : INFINITY);
    else
        return false;
    return true;
}

// Enter and Space work only on a focus that the player can see, not on whatever was clicked last.
static bool key_for(const ui_root *d, element *e, const input_event *event) {
    bool confirms = d->focus_shown && (event->key == KEY_ENTER || event->key == KEY_SPACE);
    switch (e->desc.kind) {
    case ELEMENT_BUTTON:
        if (confirms && !event->repeat) click(e, rect_center(e->box));
        return confirms;
    case ELEMENT_LIST:
        if (confirms && !event->repeat) list_pick(e, e->list.selected, true);
        return confirms || list_key(e, event->key);
    case ELEMENT_SLIDER: return slider_key(e, event->key);
    case ELEMENT_VIEWPORT: return viewport_key(e, event->key);
    default: return scrolling_key(e, event->key);
    }
}

static bool press_key(ui_root *d, const input_event *event) {
    element *scope = focus_scope(d->root), *e = focused_in(scope);
    bool plain = event->kind == INPUT_KEY && !(event->modifiers & ~MODIFIER_SHIFT);
    if (plain && event->key == KEY_TAB) {
        focus_step(scope, event->modifiers & MODIFIER_SHIFT);
        return d->focus_shown = true;
    }
    if (!e || e->ghosted) return false;
    if (e->desc.kind == ELEMENT_ENTRY) {
        d->focus_shown = false; // or a dialog that opens in mid-sentence would take a space for Yes
        return entry_key(e, event, &d->clipboard);
    }
    if (e->desc.selectable && selection_key(e, event, &d->clipboard)) return true;
    return plain && key_for(d, e, event) && (d->focus_shown = true);
}

bool ui_root_input(ui_root *d, const input_event *event) {
    if (event->kind != INPUT_MOUSE_MOVE) d->tooltip_at = NEVER;
    if (event->kind == INPUT_KEY || event->kind == INPUT_TEXT) return press_key(d, event);
    if (event->kind == INPUT_BLUR) {
        release(d, false);
        return true;
    }
    point from = d->pointer;
    d->pointer = event->at;
    d->pointer_inside = event->kind != INPUT_MOUSE_LEAVE;
    if (event->kind == INPUT_MOUSE_MOVE) drag(d, from);
    if (event->kind == INPUT_WHEEL) turn_wheel(d, event->wheel.y);
    if (event->kind == INPUT_MOUSE_DOWN && event->button == MOUSE_LEFT) {
        release(d, false);
        press(d, event);
    }
    if (event->kind == INPUT_MOUSE_UP && event->button == MOUSE_LEFT) release(d, true);
    update_hover(d);
    return true;
}

void ui_root_navigate(ui_root *d, int key) {
    if (key == KEY_ESCAPE) d->focus_shown = false;
    point direction = {(float)((key == KEY_RIGHT) - (key == KEY_LEFT)),
                       (float)((key == KEY_DOWN) - (key == KEY_UP))};
    if ((direction.x || direction.y) && focus_toward(focus_scope(d->root), direction)) d->focus_shown = true;
}

static void forget(element *e) {
    e->happened = (happenings){0};
    EACH_CHILD(child, e) forget(child);
}

void ui_root_forget(ui_root *d) { forget(d->root); }

bool ui_root_layout(ui_root *d, float width, float height) {
    bool complete = layout_tree(d->root, (rect){0, 0, width, height}, d->fonts, d->focus_shown);
    element *focused = focused_in(focus_scope(d->root));
    if (!widget_is_visible(focused)) widget_drop_focus(focused);
    return !update_hover(d) && complete;
}

static void draw_tooltip(const ui_root *d, draw_list *list, const char *text) {
    enum { WIDEST = 320, EDGE = 6, BELOW_POINTER = 22 };
    element *tip = element_new(
        &(element_desc){.style = d->tooltip_style, .text = text, .wraps = true, .max_width = WIDEST});
    layout_tree(tip, (rect){0}, d->fonts, false);
    point size = layout_size(tip);
    bool is_small = d->tooltip_for.h < 3 * BELOW_POINTER;
    float below = is_small ? d->tooltip_for.y + d->tooltip_for.h + EDGE : d->pointer.y + BELOW_POINTER;
    float above = (is_small ? d->tooltip_for.y : d->pointer.y) - EDGE - size.y;
    float x = fmaxf(fminf(d->pointer.x - size.x / 2, list->width - size.x - EDGE), EDGE);
    layout_place(tip,
                 (rect){roundf(x), below + size.y + EDGE <= list->height ? below : above, size.x, size.y});
    paint_tree(&(painting){list, d->fonts}, tip);
    element_free(tip);
}

seconds ui_root_draw(ui_root *d, draw_list *list, seconds now) {
    painting p = {list, d->fonts};
    if (d->focus_shown && d->focus_style) {
        p.focused = focused_in(focus_scope(d->root));
        p.ring = d->focus_style->base.box;
    }
    paint_tree(&p, d->root);

    element *e = held_in(d->root) ? NULL : under_pointer(d, has_tooltip);
    rect box = widget_box(e);
    if (box.x != d->tooltip_for.x || box.y != d->tooltip_for.y || box.w != d->tooltip_for.w) {
        d->tooltip_for = box;
        d->tooltip_at = now + TOOLTIP_DELAY;
    }
    if (!e) return NEVER;
    if (now < d->tooltip_at) return d->tooltip_at;
    draw_tooltip(d, list, tooltip_of(e));
    return NEVER;
}

cursor_shape ui_root_cursor(const ui_root *d) {
    const element *e = held_in(d->root);
    if (!e) e = under_pointer(d, takes_clicks);
    if (!e || e->ghosted) return CURSOR_ARROW;
    if (prose_link_at(e, d->pointer)) return CURSOR_HAND;
    if (can_select(e)) return CURSOR_TEXT;
    if (e->desc.kind == ELEMENT_VIEWPORT) return CURSOR_DRAG;
    return e->desc.kind == ELEMENT_BUTTON && e->row == NO_ROW ? CURSOR_HAND : CURSOR_ARROW;
}

bool ui_root_covers(const ui_root *d, const element *e) {
    const element *scope = focus_scope(d->root);
    if (scope == d->root) return false;
    while (scope && scope != e) scope = scope->parent;
    return !scope;
}
