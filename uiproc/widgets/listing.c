// The elements on screen as JSON, for tests and tools that click on them.
#include "uiproc/widgets/private.h"
#include "uiproc/widgets/ui_root.h"

static json_t *id_of(const element *e) { return json_sprintf("0x%08X", e ? e->desc.id : 0); }

static json_t *describe(const element *e, rect box, float scale, arena *memory) {
    json_t *within = json_array();
    const element *container = NULL;
    size_t row = e->row;
    for (const element *around = e->parent; around; around = around->parent) {
        if (row == NO_ROW) row = around->row;
        if (!around->desc.id) continue;
        json_array_append_new(within, id_of(around));
        if (!container) container = around;
    }
    int left = (int)lroundf(box.x * scale), top = (int)lroundf(box.y * scale);
    return json_pack("{so so so ss ss sI sb sb sb si si si si}", "id", id_of(e), "container",
                     id_of(container), "within", within, "name", e->desc.name ? e->desc.name : "", "text",
                     e->desc.kind == ELEMENT_ENTRY ? entry_display(e, memory) : widget_text(e), "row",
                     row == NO_ROW ? (json_int_t)-1 : (json_int_t)row, "enabled", !e->ghosted, "selected",
                     e->selected, "focused", widget_has_focus(e), "x", left, "y", top, "w",
                     (int)lroundf((box.x + box.w) * scale) - left, "h",
                     (int)lroundf((box.y + box.h) * scale) - top);
}

typedef struct {
    json_t *out;
    const element *scope; // what comes before it is out of reach
    float scale;
    arena memory;
} lister;

static void list_tree(lister *l, const element *e, rect clip) {
    if (!e->shown) return;
    if (e == l->scope) json_array_clear(l->out);
    if (e->row != NO_ROW) clip = rect_intersect(clip, rect_less(e->parent->box, e->parent->look.margin));
    rect box = rect_intersect(e->box, clip);
    if (!rect_is_empty(box) && (e->desc.id || *widget_text(e)))
        json_array_append_new(l->out, describe(e, box, l->scale, &l->memory));
    EACH_CHILD(child, e) list_tree(l, child, clip);
}

json_t *ui_root_listing(const ui_root *d, float scale) {
    lister l = {.out = json_array(), .scope = focus_scope(d->root), .scale = scale};
    list_tree(&l, d->root, d->root->box);
    arena_free(&l.memory);
    return l.out;
}
