// Takes each input event to the element that it concerns.
#include "uiproc/widgets/ui_root.h"

#include "uiproc/widgets/element_state.h"
#include "uiproc/widgets/entry.h"
#include "uiproc/widgets/focus.h"
#include "uiproc/widgets/layout.h"
#include "uiproc/widgets/list.h"
#include "uiproc/widgets/paint.h"
#include "uiproc/widgets/scroll.h"
#include "uiproc/widgets/selection.h"
#include "uiproc/widgets/slider.h"
#include "uiproc/widgets/text_layout.h"

enum { WHEEL_STEP = 56, KEY_SCROLL_STEP = 20, KEY_DRAG_STEP = 24 };

static const seconds TOOLTIP_DELAY = 0.55;

typedef bool element_filter(element *e);

// The topmost element at a point that passes the filter, or that blocks the mouse from those below it.
static element *hit_test(element *e, point at, element_filter *filter) {
    if (!e->shown) return NULL;
    bool inside = rect_contains(e->box, at);
    if (e->desc.clips && !inside) return NULL;
    for (element *child = e->children ? e->children->prev : NULL; child;
         child = child == e->children ? NULL : child->prev) {
        if (child->row != NO_ROW && !rect_contains(rect_inset_by(e->box, e->look.margin), at)) continue;
        element *found = hit_test(child, at, filter);
        if (found) return found;
    }
    return e->desc.modal || (inside && (e->desc.blocks || filter(e))) ? e : NULL;
}

static bool takes_clicks(element *e) { return element_is_control(e) || e->desc.selectable; }

static bool takes_wheel(element *e) {
    return scroll_is_possible(e) || e->desc.kind == ELEMENT_SLIDER || e->desc.kind == ELEMENT_VIEWPORT;
}

static const char *tooltip_of(element *e) {
    const char *own = e->tooltip ? e->tooltip : e->desc.tooltip;
    return own && *own ? own : text_layout_is_truncated(e) ? widget_text(e) : NULL;
}

static bool has_tooltip(element *e) { return tooltip_of(e) != NULL; }

static element *under_pointer(const ui_root *ui, element_filter *filter) {
    element *e = ui->pointer_inside ? hit_test(ui->root, ui->pointer, filter) : NULL;
    return e && filter(e) ? e : NULL;
}

static element *held_in(element *e) {
    if (e->flags & FLAG_HELD) return e;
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
    bool was = e->flags & FLAG_HOVERED, changed = was != (e == target || e == row);
    if (changed) e->flags ^= FLAG_HOVERED;
    EACH_CHILD(child, e) changed |= mark_hovered(child, target, row);
    return changed;
}

static bool update_hover(ui_root *ui) {
    element *target = under_pointer(ui, takes_clicks);
    const element *held = held_in(ui->root);
    if (held && held != target) target = NULL;
    return mark_hovered(ui->root, target, row_around(target));
}

static void click(element *e, point at) {
    e->result.kinds |= RESULT_CLICK;
    e->result.at = at;
}

static size_t text_offset_at(const element *e, point at) {
    return e->desc.kind == ELEMENT_ENTRY ? entry_offset_at(e, at) : text_layout_offset_at(e, at);
}

static void press(ui_root *ui, const input_event *event) {
    ui->focus_shown = false;
    element *e = under_pointer(ui, takes_clicks), *focus_target = e;
    if (e && e->ghosted) return;
    while (focus_target && !focus_is_allowed(focus_target)) focus_target = focus_target->parent;
    if (!e || focus_target || !e->desc.skips_focus) focus_set(focus_scope(ui->root), focus_target);
    if (!e) return;
    e->flags |= FLAG_HELD;
    e->result.kinds |= event->clicks == 2 ? RESULT_PRESS | RESULT_SECOND_PRESS : RESULT_PRESS;
    if (selection_is_allowed(e)) selection_press(e, text_offset_at(e, event->at), event);
    if (e->desc.kind == ELEMENT_SLIDER) slider_press(e, event->at);
    const element *row = row_around(e);
    if (row) list_pick(row->parent, row->row, false);
    if (row == e && event->clicks == 2) list_pick(row->parent, row->row, true);
}

static void release(ui_root *ui, bool completes) {
    element *e = held_in(ui->root);
    if (!e) return;
    e->flags &= ~FLAG_HELD;
    if (!completes || e->ghosted || under_pointer(ui, takes_clicks) != e) return;
    click(e, ui->pointer);
    element *slider = e->parent;
    if (slider && slider->desc.kind == ELEMENT_SLIDER)
        slider_nudge(slider, e->desc.id == slider->desc.less_button ? -1 : 1);
}

static void drag(ui_root *ui, point from) {
    element *e = held_in(ui->root);
    if (!e) return;
    if (selection_is_allowed(e)) selection_drag(e, text_offset_at(e, ui->pointer));
    if (e->desc.kind == ELEMENT_SLIDER) slider_drag(e, ui->pointer);
    e->result.drag = (point){ui->pointer.x - from.x, ui->pointer.y - from.y};
}

static void turn_wheel(ui_root *ui, float notches) {
    element *e = under_pointer(ui, takes_wheel);
    if (!e || e->ghosted) return;
    if (e->slider.scrolls) e = e->slider.scrolls;
    e->result.wheel = notches;
    if (e->desc.kind == ELEMENT_SLIDER)
        slider_nudge(e, e->desc.vertical ? -notches : notches);
    else
        scroll_to(e, e->scroll.offset - notches * WHEEL_STEP);
}

static bool viewport_key(element *e, int key) {
    if ((key == KEY_LEFT || key == KEY_RIGHT) && !e->desc.vertical)
        e->result.drag.x = key == KEY_LEFT ? -KEY_DRAG_STEP : KEY_DRAG_STEP;
    else if ((key == KEY_UP || key == KEY_DOWN) && (e->desc.vertical || e->desc.pans))
        e->result.drag.y = key == KEY_UP ? -KEY_DRAG_STEP : KEY_DRAG_STEP;
    else if (key == '+' || key == '=' || key == '-')
        e->result.wheel = key == '-' ? -1 : 1;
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
static bool key_for(const ui_root *ui, element *e, const input_event *event) {
    bool confirms = ui->focus_shown && (event->key == KEY_ENTER || event->key == KEY_SPACE);
    switch (e->desc.kind) {
    case ELEMENT_BUTTON:
        if (confirms && !event->repeat) click(e, rect_center(e->box));
        return confirms;
    case ELEMENT_LIST:
        if (confirms && !event->repeat) list_pick(e, e->list.selected, true);
        if (confirms) return true;
        return list_key(e, event->key);
    case ELEMENT_SLIDER: return slider_key(e, event->key);
    case ELEMENT_VIEWPORT: return viewport_key(e, event->key);
    default: return scrolling_key(e, event->key);
    }
}

static bool press_key(ui_root *ui, const input_event *event) {
    element *scope = focus_scope(ui->root), *e = focus_find(scope);
    bool plain = event->kind == INPUT_KEY && !(event->modifiers & ~MODIFIER_SHIFT);
    if (plain && event->key == KEY_TAB) {
        focus_step(scope, event->modifiers & MODIFIER_SHIFT);
        ui->focus_shown = true;
        return true;
    }
    if (!e || e->ghosted) return false;
    if (e->desc.kind == ELEMENT_ENTRY) {
        ui->focus_shown = false; // or a dialog that opens in mid-sentence would take a space for Yes
        return entry_key(e, event, &ui->clipboard);
    }
    if (e->desc.selectable && selection_key(e, event, &ui->clipboard)) return true;
    if (!plain || !key_for(ui, e, event)) return false;
    ui->focus_shown = true;
    return true;
}

bool ui_root_input(ui_root *ui, const input_event *event) {
    if (event->kind != INPUT_MOUSE_MOVE) ui->tooltip_at = NEVER;
    if (event->kind == INPUT_KEY || event->kind == INPUT_TEXT) return press_key(ui, event);
    if (event->kind == INPUT_BLUR) {
        release(ui, false);
        return true;
    }
    point from = ui->pointer;
    ui->pointer = event->at;
    ui->pointer_inside = event->kind != INPUT_MOUSE_LEAVE;
    if (event->kind == INPUT_MOUSE_MOVE) drag(ui, from);
    if (event->kind == INPUT_WHEEL) turn_wheel(ui, event->wheel.y);
    if (event->kind == INPUT_MOUSE_DOWN && event->button == MOUSE_LEFT) {
        release(ui, false);
        press(ui, event);
    }
    if (event->kind == INPUT_MOUSE_UP && event->button == MOUSE_LEFT) release(ui, true);
    update_hover(ui);
    return true;
}

void ui_root_navigate(ui_root *ui, int key) {
    if (key == KEY_ESCAPE) ui->focus_shown = false;
    point direction = {(float)((key == KEY_RIGHT) - (key == KEY_LEFT)),
                       (float)((key == KEY_DOWN) - (key == KEY_UP))};
    if ((direction.x || direction.y) && focus_toward(focus_scope(ui->root), direction))
        ui->focus_shown = true;
}

static void clear_results(element *e) {
    e->result = (input_result){0};
    EACH_CHILD(child, e) clear_results(child);
}

void ui_root_clear_results(ui_root *ui) { clear_results(ui->root); }

bool ui_root_layout(ui_root *ui, float width, float height) {
    bool complete = layout_tree(ui->root, (rect){0, 0, width, height}, ui->fonts, ui->focus_shown);
    element *focused = focus_find(focus_scope(ui->root));
    if (!widget_is_visible(focused)) widget_drop_focus(focused);
    bool hover_changed = update_hover(ui);
    return complete && !hover_changed;
}

static void draw_tooltip(const ui_root *ui, draw_list *list, const char *text) {
    enum { WIDEST = 320, EDGE = 6, BELOW_POINTER = 22 };
    element *tip = element_new(
        &(element_desc){.style = ui->tooltip_style, .text = text, .wraps = true, .max_width = WIDEST});
    layout_tree(tip, (rect){0}, ui->fonts, false);
    point size = layout_size(tip);
    bool is_small = ui->tooltip_for.h < 3 * BELOW_POINTER;
    float below = is_small ? ui->tooltip_for.y + ui->tooltip_for.h + EDGE : ui->pointer.y + BELOW_POINTER;
    float above = (is_small ? ui->tooltip_for.y : ui->pointer.y) - EDGE - size.y;
    float x = fmaxf(fminf(ui->pointer.x - size.x / 2, list->width - size.x - EDGE), EDGE);
    layout_place(tip,
                 (rect){roundf(x), below + size.y + EDGE <= list->height ? below : above, size.x, size.y});
    paint_tree(&(paint_context){list, ui->fonts}, tip);
    element_free(tip);
}

seconds ui_root_draw(ui_root *ui, draw_list *list, seconds now) {
    paint_context p = {list, ui->fonts};
    if (ui->focus_shown && ui->focus_style) {
        p.focused = focus_find(focus_scope(ui->root));
        p.ring = ui->focus_style->base.box;
    }
    paint_tree(&p, ui->root);

    element *e = held_in(ui->root) ? NULL : under_pointer(ui, has_tooltip);
    rect box = widget_box(e);
    if (box.x != ui->tooltip_for.x || box.y != ui->tooltip_for.y || box.w != ui->tooltip_for.w) {
        ui->tooltip_for = box;
        ui->tooltip_at = now + TOOLTIP_DELAY;
    }
    if (!e) return NEVER;
    if (now < ui->tooltip_at) return ui->tooltip_at;
    draw_tooltip(ui, list, tooltip_of(e));
    return NEVER;
}

cursor_shape ui_root_cursor(const ui_root *ui) {
    const element *e = held_in(ui->root);
    if (!e) e = under_pointer(ui, takes_clicks);
    if (!e || e->ghosted) return CURSOR_ARROW;
    if (text_layout_link_at(e, ui->pointer)) return CURSOR_HAND;
    if (selection_is_allowed(e)) return CURSOR_TEXT;
    if (e->desc.kind == ELEMENT_VIEWPORT && !e->desc.pans)
        return e->desc.vertical ? CURSOR_DRAG_DOWN : CURSOR_DRAG;
    return e->desc.kind == ELEMENT_BUTTON && e->row == NO_ROW ? CURSOR_HAND : CURSOR_ARROW;
}

bool ui_root_covers(const ui_root *ui, const element *e) {
    const element *scope = focus_scope(ui->root);
    if (scope == ui->root) return false;
    while (scope && scope != e) scope = scope->parent;
    return !scope;
}
