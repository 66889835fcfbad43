// Lists. Only the rows in view exist as elements, so a long list costs no more than a short one.
#include "uiproc/widgets/list.h"

#include <stdlib.h>

#include "uiproc/widgets/element_state.h"
#include "uiproc/widgets/scroll.h"

static uint8_t kind_of(const element *list, size_t index) {
    return list->list.kinds ? list->list.kinds[index] : 0;
}

// A row's height and the gap below it.
static float pitch_of(const element *list, uint8_t kind) {
    const element *row_template = element_template((element *)list, kind);
    float height = list->list.row_height;
    if (!height && row_template)
        height = row_template->desc.height ? row_template->desc.height : row_template->desc.frame.h;
    float sharing = fmaxf((float)list->list.count, (float)list->desc.stretch_rows);
    if (list->desc.stretch_rows)
        height = fmaxf(height, floorf((list->scroll.view + list->desc.gap) / sharing) - list->desc.gap);
    return fmaxf(height, 1) + list->desc.gap;
}

static float top_of(const element *list, size_t index) {
    return list->list.tops ? list->list.tops[index] : (float)index * pitch_of(list, 0);
}

// How many rows start above `y`.
static size_t rows_above(const element *list, float y) {
    size_t low = 0, high = list->list.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (top_of(list, middle) < y)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static size_t first_in_view(const element *list) {
    size_t above = rows_above(list, list->scroll.offset + 0.5f);
    return above ? above - 1 : 0;
}

static size_t end_of_view(const element *list) {
    return list->scroll.view > 0 ? rows_above(list, list->scroll.offset + list->scroll.view)
                                 : first_in_view(list);
}

bool list_has_its_rows(const element *e) {
    return e->list.first == first_in_view(e) && e->list.end == end_of_view(e);
}

static float content_height(const element *list) {
    return fmaxf(top_of(list, list->list.count) - list->desc.gap, 0);
}

float list_natural_height(const element *list) {
    size_t most = list->desc.max_rows;
    return most && most < list->list.count ? top_of(list, most) - list->desc.gap : content_height(list);
}

static void reveal_selected(element *list) {
    list_state *l = &list->list;
    if (!l->must_reveal || list->scroll.view <= 0) return;
    l->must_reveal = false;
    if (l->selected >= l->count) return;
    bool under_heading = l->selected && kind_of(list, l->selected - 1) == l->heading;
    float top = top_of(list, l->selected - under_heading),
          bottom = top_of(list, l->selected + 1) - list->desc.gap;
    scroll_to(list, fminf(fmaxf(list->scroll.offset, bottom - list->scroll.view), top));
}

static element *row_at(element *list, size_t index) {
    EACH_CHILD(child, list) if (child->row == index) return child;
    return NULL;
}

// Frees the rows that have left the view, and makes those that have come into it.
static void sync_rows(element *list) {
    list_state *l = &list->list;
    l->first = first_in_view(list);
    l->end = end_of_view(list);
    for (element *row = list->children, *next; row; row = next) {
        next = row->next;
        if (row->row == NO_ROW) continue;
        if (row->row < l->first || row->row >= l->end || row->row_kind != kind_of(list, row->row))
            element_free(row);
    }
    for (size_t index = l->first; index < l->end; index++) {
        element *row = row_at(list, index);
        const element *row_template = element_template(list, kind_of(list, index));
        if (!row && !row_template) continue;
        if (row)
            element_detach(row);
        else
            row = element_clone(row_template);
        row->row = index;
        row->row_kind = kind_of(list, index);
        row->selected = index == l->selected;
        element_add(list, row); // last, so that the rows stay in order
    }
}

static void measure_rows(element *list) {
    list_state *l = &list->list;
    for (size_t i = 0; l->tops && i < l->count; i++)
        l->tops[i + 1] = l->tops[i] + pitch_of(list, l->kinds[i]);
    list->scroll.content = content_height(list);
    scroll_to(list, list->scroll.offset);
}

void widget_set_rows(element *list, size_t count, const uint8_t *templates) {
    if (!list) return;
    list_state *l = &list->list;
    bool same_kinds =
        count == l->count && (templates ? l->kinds && !memcmp(templates, l->kinds, count) : !l->kinds);
    if (!same_kinds) {
        free(l->kinds);
        free(l->tops);
        l->count = count;
        l->kinds = templates ? memcpy(memory_allocate(count + 1, 1), templates, count) : NULL;
        l->tops = templates ? memory_allocate(count + 1, sizeof *l->tops) : NULL;
        measure_rows(list);
    }
    sync_rows(list);
}

void widget_set_row_height(element *list, float height) {
    if (!list || list->list.row_height == height) return;
    list->list.row_height = height;
    measure_rows(list);
}

void widget_set_heading_template(element *list, uint8_t template_index) {
    if (list) list->list.heading = template_index;
}

void widget_set_selected_row(element *list, size_t index) {
    if (!list || list->list.selected == index) return;
    list->list.selected = index;
    list->list.must_reveal =
        true; // at the next layout, so that the caller's row pointers stay valid until then
    EACH_ROW(row, list) row->selected = row->row == index;
}

element *widget_next_row(element *list, element *row) {
    if (!list) return NULL;
    row = row ? row->next : list->children;
    while (row && row->row == NO_ROW) row = row->next;
    return row;
}

size_t widget_row_index(const element *row) { return row ? row->row : NO_ROW; }

void list_update_scroll(element *list, float view) {
    list->scroll.view = view;
    reveal_selected(list);
    scroll_set_extent(list, content_height(list), view);
}

rect list_row_box(const element *list, const element *row, rect area) {
    float height = pitch_of(list, row->row_kind) - list->desc.gap;
    return (rect){area.x, area.y + top_of(list, row->row) - list->scroll.offset, area.w, height};
}

static bool can_pick(const element *list, size_t index) {
    return index < list->list.count && kind_of(list, index) != list->list.heading;
}

void list_pick(element *list, size_t index, bool activate) {
    if (!can_pick(list, index)) return;
    list->result.kinds |= activate ? RESULT_ACTIVATE : RESULT_PICK;
    list->result.row = index;
}

static bool chosen_row(const element *list, unsigned how, size_t *index) {
    if (!list || !(list->result.kinds & how) || !can_pick(list, list->result.row)) return false;
    *index = list->result.row;
    return true;
}

bool widget_picked_row(const element *list, size_t *index) { return chosen_row(list, RESULT_PICK, index); }
bool widget_activated_row(const element *list, size_t *index) {
    return chosen_row(list, RESULT_ACTIVATE, index);
}

// The row `distance` pickable rows away, or the last one on the way there.
static size_t row_toward(const element *list, size_t from, ptrdiff_t distance) {
    ptrdiff_t step = distance < 0 ? -1 : 1;
    size_t found = from;
    for (size_t index = from + step; index < list->list.count && distance; index += step) {
        if (!can_pick(list, index)) continue;
        found = index;
        distance -= step;
    }
    return found;
}

bool list_key(element *list, int key) {
    list_state *l = &list->list;
    size_t from = l->selected < l->count ? l->selected : NO_ROW; // NO_ROW + 1 wraps to row 0
    ptrdiff_t page = l->end > l->first + 1 ? (ptrdiff_t)(l->end - l->first - 1) : 1, distance;
    switch (key) {
    case KEY_UP: distance = -1; break;
    case KEY_DOWN: distance = 1; break;
    case KEY_PAGE_UP: distance = -page; break;
    case KEY_PAGE_DOWN: distance = page; break;
    case KEY_HOME: distance = -(ptrdiff_t)l->count; break;
    case KEY_END: distance = (ptrdiff_t)l->count; break;
    default: return false;
    }
    size_t to = row_toward(list, from, from == NO_ROW && distance < 0 ? 1 : distance);
    list_pick(list, to, false);
    widget_set_selected_row(list, to); // at once, so that the next key need not wait for the state
    return true;
}
