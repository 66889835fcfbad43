// The elements on screen as JSON, for tests and tools that click on them.
#include "common/base/vector.h"
#include "proto/bus/json_writer.h"
#include "uiproc/widgets/element_state.h"
#include "uiproc/widgets/entry.h"
#include "uiproc/widgets/focus.h"
#include "uiproc/widgets/ui_root.h"

typedef struct {
    const element *element;
    rect box; // the part of it that is visible
} listed;

typedef VECTOR(listed) listing;

// What comes before `scope` is out of reach, and is dropped.
static void list_tree(listing *out, const element *e, const element *scope, rect clip) {
    if (!e->shown) return;
    if (e == scope) out->count = 0;
    if (e->row != NO_ROW) clip = rect_intersect(clip, rect_inset_by(e->parent->box, e->parent->look.margin));
    rect box = rect_intersect(e->box, clip);
    if (!rect_is_empty(box) && (e->desc.id || *widget_text(e)))
        vector_push(out, (listed){.element = e, .box = box});
    EACH_CHILD(child, e) list_tree(out, child, scope, clip);
}

// The ids of the elements around `e`: the nearest as "container", and all of them as "within".
static void write_ancestors(json_writer *w, const element *e) {
    const element *container = e->parent;
    while (container && !container->desc.id) container = container->parent;
    json_write_hex(w, "container", container ? container->desc.id : 0, 8);
    json_write_array(w, "within");
    for (const element *around = container; around; around = around->parent)
        if (around->desc.id) json_write_hex(w, NULL, around->desc.id, 8);
    json_write_array_end(w);
}

// The list row that `e` is in, or -1.
static int64_t enclosing_row(const element *e) {
    while (e && e->row == NO_ROW) e = e->parent;
    return e ? (int64_t)e->row : -1;
}

static void write_element(json_writer *w, const element *e, rect box, float scale, arena *memory) {
    long left = lroundf(box.x * scale), top = lroundf(box.y * scale);
    json_write_object(w, NULL);
    json_write_hex(w, "id", e->desc.id, 8);
    write_ancestors(w, e);
    json_write_text(w, "name", e->desc.name);
    json_write_text(w, "text", e->desc.kind == ELEMENT_ENTRY ? entry_display(e, memory) : widget_text(e));
    json_write_integer(w, "row", enclosing_row(e));
    json_write_bool(w, "enabled", !e->ghosted);
    json_write_bool(w, "selected", e->selected);
    json_write_bool(w, "focused", widget_has_focus(e));
    json_write_integer(w, "x", left);
    json_write_integer(w, "y", top);
    json_write_integer(w, "w", lroundf((box.x + box.w) * scale) - left);
    json_write_integer(w, "h", lroundf((box.y + box.h) * scale) - top);
    json_write_object_end(w);
}

char *ui_root_listing(const ui_root *ui, float scale) {
    listing reachable = {0};
    list_tree(&reachable, ui->root, focus_scope(ui->root), ui->root->box);

    arena memory = {0};
    buffer text = {0};
    json_writer w = json_writer_open(&text, JSON_STYLE_PRETTY);
    json_write_array(&w, NULL);
    EACH (const listed, each, reachable) write_element(&w, each->element, each->box, scale, &memory);
    json_write_array_end(&w);
    json_writer_close(&w);
    arena_free(&memory);
    vector_free(&reachable);
    buffer_add_u8(&text, 0);
    return (char *)text.data;
}
