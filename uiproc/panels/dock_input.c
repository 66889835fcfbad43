// What the player does to the dock: choosing, dragging and closing tabs, and dragging the splitters.
#include "uiproc/panels/dock_state.h"

enum { DRAG_THRESHOLD = 6, LEAST_HEIGHT = 120, HEADER_DEPTH = 48 };

static void send_plan(dock *d, frame *f, size_t raised) {
    const char *name = raised == NO_PANEL ? "" : DOCK_REGISTRY[raised].name;
    if (raised != NO_PANEL) d->plan.panels[raised].raised = f->now;
    frame_send(f, command_of(arrange_panels, .panels = {d->plan.panels, PANELS}, .raise = name));
}

// Splitters.

typedef struct {
    float size, least, share;
} split_side;

// The first side's share once the splitter between the two has moved.
static float share_after(split_side first, split_side second, float moved) {
    float total = first.size + second.size;
    float least = fminf(first.least, first.size);
    float most = total - fminf(second.least, second.size);
    if (total <= 0) return first.share;
    return (first.share + second.share) * fminf(fmaxf(first.size + moved, least), most) / total;
}

// A held splitter stays under the pointer, and one with the focus follows the arrow keys.
static point splitter_move(const frame *f, const element *splitter) {
    point by = widget_dragged_by(splitter);
    if (!widget_is_held(splitter) || (by.x == 0 && by.y == 0)) return by;
    point middle = rect_center(widget_box(splitter));
    return (point){frame_pointer(f).x - middle.x, frame_pointer(f).y - middle.y};
}

static split_side column_side(const dock *d, size_t x) {
    const dock_column *column = &d->shape.columns[x];
    return (split_side){
        .size = widget_box(d->columns[x].cell.box).w, .least = column->least_width, .share = column->width};
}

static split_side group_side(const dock *d, size_t x, size_t y) {
    return (split_side){.size = widget_box(d->columns[x].groups[y].box).h,
                        .least = LEAST_HEIGHT,
                        .share = d->shape.columns[x].groups[y].height};
}

static void resize_columns(dock *d, size_t x, float moved) {
    split_side left = column_side(d, x - 1);
    split_side right = column_side(d, x);
    float share = share_after(left, right, moved);
    for (size_t i = 0; i < d->shape.count; i++) // as they were fitted to the window
        dock_plan_set_width(&d->plan, d->shape.columns[i].groups[0].front, d->shape.columns[i].width);
    dock_plan_set_width(&d->plan, d->shape.columns[x - 1].groups[0].front, share);
    dock_plan_set_width(&d->plan, d->shape.columns[x].groups[0].front, left.share + right.share - share);
    d->resizing = true;
}

static void resize_groups(dock *d, size_t x, size_t y, float moved) {
    split_side upper = group_side(d, x, y - 1);
    split_side lower = group_side(d, x, y);
    float share = share_after(upper, lower, moved);
    dock_plan_set_height(&d->plan, d->shape.columns[x].groups[y - 1].front, share);
    dock_plan_set_height(&d->plan, d->shape.columns[x].groups[y].front, upper.share + lower.share - share);
    d->resizing = true;
}

static void work_splitters(dock *d, frame *f) {
    bool held = false;
    for (size_t x = 0; x < d->shape.count; x++) {
        const element *splitter = d->columns[x].cell.splitter;
        float across = splitter_move(f, splitter).x;
        held |= widget_is_held(splitter);
        if (across != 0) resize_columns(d, x, across);
        for (size_t y = 1; y < d->shape.columns[x].count; y++) {
            splitter = d->columns[x].groups[y].splitter;
            float down = splitter_move(f, splitter).y;
            held |= widget_is_held(splitter);
            if (down != 0) resize_groups(d, x, y, down);
        }
    }
    if (held || !d->resizing) return;
    d->resizing = false;
    send_plan(d, f, NO_PANEL);
}

// Dragging a tab.

static dock_side side_at(rect box, point at) {
    const float edge = 0.25f;
    if (at.y < box.y + HEADER_DEPTH) return DOCK_AS_TAB;
    const float inwards[] = {[DOCK_AS_TAB] = edge,
                             [DOCK_ABOVE] = (at.y - box.y - HEADER_DEPTH) / box.h,
                             [DOCK_BELOW] = (box.y + box.h - at.y) / box.h,
                             [DOCK_LEFT] = (at.x - box.x) / box.w,
                             [DOCK_RIGHT] = (box.x + box.w - at.x) / box.w};
    dock_side nearest = DOCK_AS_TAB;
    for (dock_side side = DOCK_ABOVE; side <= DOCK_RIGHT; side++)
        if (inwards[side] < inwards[nearest]) nearest = side;
    return nearest;
}

static rect area_on_side(rect group, rect column, dock_side side) {
    switch (side) {
    case DOCK_ABOVE: return (rect){group.x, group.y, group.w, group.h / 2};
    case DOCK_BELOW: return (rect){group.x, group.y + group.h / 2, group.w, group.h / 2};
    case DOCK_LEFT: return (rect){column.x, column.y, column.w / 3, column.h};
    case DOCK_RIGHT: return (rect){column.x + column.w * 2 / 3, column.y, column.w / 3, column.h};
    default: return group;
    }
}

// The plan with the held tab dropped at that point, and the area that it would take; empty if it cannot be.
static rect try_drop(const dock *d, point at, dock_plan *dropped) {
    *dropped = d->plan;
    for (size_t x = 0; x < d->shape.count; x++)
        for (size_t y = 0; y < d->shape.columns[x].count; y++) {
            rect box = widget_box(d->columns[x].groups[y].box);
            if (!rect_contains(box, at)) continue;
            dock_side side = side_at(box, at);
            if (dock_plan_move(dropped, d->held_tab, d->shape.columns[x].groups[y].front, side))
                return area_on_side(box, widget_box(d->columns[x].cell.box), side);
        }
    return (rect){0};
}

static void mark_drop(const dock *d, rect area) {
    rect whole = widget_box(d->area);
    element_desc *mark = element_edit(d->drop_mark);
    mark->hidden = rect_is_empty(area);
    mark->padding = (insets){.left = area.x - whole.x,
                             .top = area.y - whole.y,
                             .right = whole.x + whole.w - area.x - area.w,
                             .bottom = whole.y + whole.h - area.y - area.h};
}

static void drag_tab(dock *d, frame *f, size_t held) {
    point at = frame_pointer(f);
    dock_plan dropped;
    if (held != NO_PANEL && d->held_tab == NO_PANEL) d->held_at = at;
    if (held != NO_PANEL) d->dragging |= hypotf(at.x - d->held_at.x, at.y - d->held_at.y) > DRAG_THRESHOLD;
    rect area = d->dragging && d->held_tab != NO_PANEL ? try_drop(d, at, &dropped) : (rect){0};
    if (held == NO_PANEL && !rect_is_empty(area)) {
        d->plan = dropped;
        send_plan(d, f, d->held_tab);
    }
    mark_drop(d, held == NO_PANEL ? (rect){0} : area);
    d->held_tab = held;
    if (held == NO_PANEL) d->dragging = false;
}

// Tabs.

static void step_by_keys(dock *d, frame *f, size_t panel) {
    static const int keys[] = {
        [DOCK_ABOVE] = KEY_UP, [DOCK_BELOW] = KEY_DOWN, [DOCK_LEFT] = KEY_LEFT, [DOCK_RIGHT] = KEY_RIGHT};
    for (dock_side side = DOCK_ABOVE; side <= DOCK_RIGHT; side++) {
        if (!frame_take_key(f, keys[side], MODIFIER_ALT) || !dock_plan_step(&d->plan, panel, side)) continue;
        d->focus_tab = panel;
        send_plan(d, f, panel);
    }
}

// Returns the tab that is held, if any.
static size_t work_header(dock *d, frame *f, size_t front) {
    const docked_panel *panel = &d->panels[front];
    size_t held = NO_PANEL;
    for (size_t i = 0; i < PANELS; i++) {
        if (widget_is_held(panel->tabs[i])) held = i;
        if (i == front || !widget_clicked(panel->tabs[i])) continue;
        d->focus_tab = i;
        frame_send(f, command_of(place_panel, .name = DOCK_REGISTRY[i].name));
    }
    if (widget_has_focus(panel->tabs[front])) step_by_keys(d, f, front);
    if (widget_clicked(element_find(panel->header, PANEL_CLOSE))) dock_toggle(f, front);
    return held;
}

void dock_take_input(dock *d, frame *f) {
    size_t held = NO_PANEL;
    for (size_t x = 0; x < d->shape.count; x++)
        for (size_t y = 0; y < d->shape.columns[x].count; y++) {
            size_t tab = work_header(d, f, d->shape.columns[x].groups[y].front);
            if (tab != NO_PANEL) held = tab;
        }
    drag_tab(d, f, held);
    work_splitters(d, f);
}
