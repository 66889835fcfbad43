// Draws the tree.
#include "uiproc/widgets/paint.h"

#include "uiproc/widgets/element_state.h"
#include "uiproc/widgets/entry.h"
#include "uiproc/widgets/text_layout.h"

static color visible(color c) { return c & 0xFF ? c : 0; }

static void paint_box(draw_list *list, const element *e) {
    box_style box = e->look.box;
    box.fill = visible(box.fill);
    box.border = visible(box.border);
    box.shadow = visible(box.shadow);
    if (box.border && !box.border_width) box.border_width = 1;
    if (box.fill || box.border || box.shadow) draw_box(list, e->box, box);
    if (e->look.picture) draw_picture(list, e->box, e->look.picture, e->look.picture_style);
}

static void paint_meter(draw_list *list, const element *e) {
    if (e->slider.value <= 0) return;
    rect bar = e->box;
    bar.w = fmaxf(bar.w * (float)e->slider.value, bar.h);
    draw_box(list, bar, (box_style){.fill = e->look.accent, .radius = e->look.box.radius});
}

static void paint_ring(draw_list *list, const element *e, box_style ring) {
    bool is_region = e->desc.kind == ELEMENT_LIST || e->desc.kind == ELEMENT_BOX;
    float outset = is_region || e->look.box.fill & 0xFF ? ring.border_width + 1 : 0;
    if (is_region) ring.border_width /= 2;
    ring.radius = fmaxf(e->look.box.radius + outset, ring.radius);
    draw_box(list, rect_inset(e->box, -outset, -outset), ring);
}

void paint_tree(const paint_context *p, const element *e) {
    draw_list *list = p->list;
    if (!e->shown) return;
    paint_box(list, e);
    if (e->desc.kind == ELEMENT_METER) paint_meter(list, e);
    if (e->paint) e->paint(list, e->box, p->fonts, e->paint_data);
    if (e->desc.clips) draw_push_clip(list, e->box);
    EACH_CHILD(child, e) if (child->row == NO_ROW) paint_tree(p, child);
    if (e->desc.clips) draw_pop_clip(list);
    if (e->desc.kind == ELEMENT_LIST) {
        draw_push_clip(list, rect_inset_by(e->box, e->look.margin));
        EACH_CHILD(child, e) if (child->row != NO_ROW) paint_tree(p, child);
        draw_pop_clip(list);
    }
    // After the children, because the game's buttons are captions over pictures that they hold.
    if (e->desc.kind == ELEMENT_ENTRY)
        entry_paint(list, e);
    else
        text_layout_paint(list, e);
    if (e == p->focused && e->desc.kind != ELEMENT_ENTRY) paint_ring(list, e, p->ring);
}
