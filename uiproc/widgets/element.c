// Making, freeing and finding elements.
#include "uiproc/widgets/element.h"

#include <limits.h>
#include <stdlib.h>
#include <utlist.h>

#include "uiproc/widgets/element_state.h"
#include "uiproc/widgets/text_spans.h"

element *element_new(const element_desc *desc) {
    element *e = memory_allocate(1, sizeof *e);
    e->desc = *desc;
    e->desc.children = NULL;
    e->desc.templates = NULL;
    e->desc.text = NULL;
    e->row = NO_ROW;
    e->list.selected = NO_ROW;
    e->list.heading = -1;
    if (desc->text) widget_set_text(e, desc->text);
    for (element *const *child = desc->children; child && *child; child++) element_add(e, *child);
    for (element *const *row = desc->templates; row && *row; row++) element_add_template(e, *row);
    return e;
}

element *element_clone(const element *e) {
    element *copy = element_new(&e->desc);
    if (e->text) widget_set_text(copy, e->text);
    EACH_CHILD(child, e) element_add(copy, element_clone(child));
    return copy;
}

static void free_siblings(element *first) {
    for (element *e = first, *next; e; e = next) {
        next = e->next;
        e->parent = NULL;
        element_free(e);
    }
}

element *element_detach(element *e) {
    DL_DELETE(e->parent->children, e);
    e->parent = NULL;
    return e;
}

void element_free(element *e) {
    if (!e) return;
    if (e->parent) element_detach(e);
    free_siblings(e->children);
    free_siblings(e->list.templates);
    text_spans_replace(e, NULL);
    text_spans_free(&e->text_layout);
    free(e->tooltip);
    free(e->list.kinds);
    free(e->list.tops);
    free(e);
}

element *element_add(element *parent, element *child) {
    child->parent = parent;
    DL_APPEND(parent->children, child);
    return child;
}

void element_add_template(element *list, element *row) { DL_APPEND(list->list.templates, row); }

element *element_template(element *list, size_t index) {
    element *row = list ? list->list.templates : NULL;
    for (; row && index; index--) row = row->next;
    return row;
}

element_desc *element_edit(element *e) {
    static element_desc scratch;
    return e ? &e->desc : &scratch;
}

bool element_is_control(const element *e) {
    if (e->row != NO_ROW) return true;
    if (e->parent && e->parent->desc.kind == ELEMENT_SLIDER && e->desc.id == SLIDER_THUMB) return false;
    return e->desc.kind != ELEMENT_BOX && e->desc.kind != ELEMENT_METER;
}

// Looks fewer than *limit levels down, and lowers the limit to the level of what it finds.
static element *find_within(element *container, uint32_t id, int level, int *limit) {
    EACH_CHILD(child, container) {
        if (child->desc.id != id || child->row != NO_ROW) continue;
        *limit = level;
        return child;
    }
    element *nearest = NULL;
    for (element *child = container->children; child && level + 1 < *limit; child = child->next) {
        if (!child->children || child->row != NO_ROW) continue;
        element *found = find_within(child, id, level + 1, limit);
        if (found) nearest = found;
    }
    return nearest;
}

element *element_find(element *container, uint32_t id) {
    int limit = INT_MAX;
    return container && id ? find_within(container, id, 0, &limit) : NULL;
}
