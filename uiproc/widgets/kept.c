#include "uiproc/widgets/kept.h"

#include "uiproc/widgets/element_state.h"

typedef struct {
    arena memory;
    json_writer *out;
    bool (*is_private)(uint32_t id, const char *text);
    const json_t *in;
} visit;

// Rows come and go, and their controller fills them.
static void walk(visit *v, element *e, const char *around,
                 void (*take)(visit *v, element *e, const char *key)) {
    if (e->row != NO_ROW) return;
    const char *key = e->desc.id ? arena_format(&v->memory, "%s/%X", around, e->desc.id) : around;
    if (e->desc.id) take(v, e, key);
    EACH_CHILD(child, e) walk(v, child, key, take);
}

static bool is_plain_entry(const element *e) { return e->desc.kind == ELEMENT_ENTRY && !e->desc.secret; }

static void write_element(visit *v, element *e, const char *key) {
    const char *text = widget_text(e);
    if (is_plain_entry(e) && *text && !v->is_private(e->desc.id, text)) {
        json_write_object(v->out, key);
        json_write_text(v->out, "text", text);
        json_write_bool(v->out, "focused", widget_has_focus(e));
        json_write_object_end(v->out);
    } else if (e->desc.follows_end ? e->scroll.scrolled_back : e->scroll.offset > 0) {
        json_write_object(v->out, key);
        json_write_double(v->out, "scroll", e->scroll.offset);
        json_write_object_end(v->out);
    }
}

void kept_write(json_writer *w, const char *key, element *root,
                bool (*is_private)(uint32_t id, const char *text)) {
    visit v = {.out = w, .is_private = is_private};
    json_write_object(w, key);
    walk(&v, root, "", write_element);
    json_write_object_end(w);
    arena_free(&v.memory);
}

// The next layout brings the offset within range.
static void restore_element(visit *v, element *e, const char *key) {
    const json_t *kept = json_object_get(v->in, key), *scroll = json_object_get(kept, "scroll");
    if (scroll) {
        e->scroll.offset = (float)json_number_value(scroll);
        e->scroll.scrolled_back = true;
    }
    const char *text = json_string_value(json_object_get(kept, "text"));
    if (!text || !is_plain_entry(e)) return;
    if (strcmp(text, widget_text(e)) != 0) e->result.kinds |= RESULT_EDIT;
    widget_set_text(e, text);
    if (json_is_true(json_object_get(kept, "focused"))) widget_give_focus(e);
    widget_move_caret_to_end(e);
}

void kept_restore(element *root, const json_t *kept) {
    visit v = {.in = kept};
    walk(&v, root, "", restore_element);
    arena_free(&v.memory);
}
