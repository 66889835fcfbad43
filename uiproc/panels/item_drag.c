#include "uiproc/panels/item_drag.h"

#include "uiproc/skin/theme.h"

enum { DRAG_THRESHOLD = 6, POINTER_GAP = 14 };

// A drag outlasts the run that reported it, for the panels that run before the inventory.
enum { RUNS_KEPT = 2 };

static void report(frame *f, uint32_t item, bool released) {
    dragged_item *drag = &f->host->drag;
    drag->item = item;
    drag->at = frame_pointer(f);
    drag->released = released;
    drag->runs_left = RUNS_KEPT;
}

void item_drag_from(frame *f, item_grip *grip, const object_list *list, element *rows) {
    const element *held = NULL;
    bool row_in_view = false; // one that is scrolled away is no longer held, but has not been let go
    EACH_ROW(row, rows) {
        if (widget_is_held(row)) held = row;
        row_in_view |= widget_row_index(row) == grip->row;
    }
    point at = frame_pointer(f);
    if (!held) {
        if (grip->moved && row_in_view) report(f, grip->item, true);
        *grip = (item_grip){0};
    } else if (!grip->item) {
        *grip =
            (item_grip){.item = object_list_at(list, held)->id, .row = widget_row_index(held), .from = at};
    } else {
        grip->moved |= hypotf(at.x - grip->from.x, at.y - grip->from.y) > DRAG_THRESHOLD;
        if (grip->moved) report(f, grip->item, false);
    }
}

const world_object *item_drag_over(const frame *f, const element *area) {
    const dragged_item *drag = &f->host->drag;
    if (!drag->item || !rect_contains(widget_box(area), drag->at)) return NULL;
    return state_find(f->state, PART_objects, drag->item);
}

bool item_drag_offer(frame *f, const element *area, const char *format, ...) {
    dragged_item *drag = &f->host->drag;
    if (drag->released) {
        *drag = (dragged_item){0};
        return true;
    }
    drag->target = widget_box(area);
    drag->offer = FORMAT_ARGUMENTS(f->memory, format);
    return false;
}

static void paint_target(draw_list *list, rect area, font_library *fonts, const void *target) {
    (void)area;
    (void)fonts;
    box_style mark = STYLE_DROP_MARK.base.box;
    mark.radius = RADIUS_CONTROL;
    draw_box(list, *(const rect *)target, mark);
}

void item_drag_run(frame *f, element *world) {
    dragged_item *drag = &f->host->drag;
    element *layer = frame_find(f, world, DRAGGED_LAYER);
    const world_object *item = drag->released ? NULL : state_find(f->state, PART_objects, drag->item);
    widget_set_visible(layer, item);
    if (item) {
        element *caption = frame_find(f, layer, DRAGGED_CAPTION);
        rect whole = widget_box(world);
        element_edit(layer)->padding =
            (insets){.left = drag->at.x - whole.x + POINTER_GAP, .top = drag->at.y - whole.y + POINTER_GAP};
        object_list_show_icon(f, frame_find(f, layer, ITEM_ICON), item);
        widget_set_text(caption, drag->offer ? drag->offer : item->name);
        widget_set_state(caption, drag->offer ? TONE_BUSY : 0);
        widget_set_painter(layer, drag->offer ? paint_target : NULL, &drag->target);
    }
    drag->offer = NULL;
    if (drag->runs_left) drag->runs_left--;
    if (!drag->runs_left) *drag = (dragged_item){0};
}
