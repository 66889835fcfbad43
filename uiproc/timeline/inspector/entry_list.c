// The list of entries, and its filter.
#include "common/base/text.h"
#include "uiproc/timeline/inspector/parts.h"

enum { SUMMARY_BYTES = 300 };

static void run_filter(inspector *in) {
    element *search = part_find(in, ENTRIES_SEARCH);
    if (part_take_character(in, '/') || part_take_key(in, 'F', MODIFIER_CONTROL)) widget_give_focus(search);
    if (widget_has_focus(search) && part_take_key(in, KEY_ESCAPE, 0)) {
        widget_set_text(search, "");
        widget_drop_focus(search);
    }
    if (widget_submitted(search)) {
        widget_drop_focus(search);
        filter_search(&in->filter, in->timeline, clock_now());
        size_t next = filter_count_before(&in->filter, in->selected);
        size_t count = in->filter.found.count;
        if (count) in->selected = in->filter.found.items[next < count ? next : count - 1];
    }
    filter_group group = in->filter.group;
    for (filter_group each = SHOW_ALL; each <= SHOW_PROBLEMS; each++)
        if (widget_clicked(part_find(in, ENTRIES_ALL + each)) || part_take_character(in, '1' + each))
            group = each;
    for (filter_group each = SHOW_ALL; each <= SHOW_PROBLEMS; each++)
        widget_set_selected(part_find(in, ENTRIES_ALL + each), each == group);
    filter_set(&in->filter, group, widget_text(search));
    if (in->filter.searched) return;
    in->scrubber.counted = SIZE_MAX;
    filter_search(&in->filter, in->timeline, clock_now());
}

static void show_count(inspector *in) {
    const filter *f = &in->filter;
    size_t all = in->timeline->count;
    element *count = part_find(in, ENTRIES_COUNT), *none = part_find(in, ENTRIES_NONE);
    if (f->searched < all)
        widget_set_textf(count, "Searching, %zu%%", 100 * f->searched / all);
    else
        widget_set_text(count,
                        f->found.count == all ? "" : part_count(in, f->found.count, "match", "matches"));
    widget_set_visible(none, f->searched == all && !f->found.count);
    widget_set_text(none, f->group == SHOW_PROBLEMS && !f->words.count
                              ? "Nothing was refused, and nothing failed."
                              : "No entry matches.");
}

// Every row's cell is as wide as that of the last entry would be in noughts.
static void show_number(inspector *in, element *cell, const char *text, const char *longest) {
    char *widest = arena_format(&in->memory, "%s", longest);
    for (char *c = widest; *c; c++)
        if (widget_is_digit((uint8_t)*c)) *c = '0';
    typeface type = STYLE_SMALL.base.type;
    element_edit(cell)->width =
        ceilf(font_text_width(font_get(in->ui.fonts, type.weight, type.size), widest, strlen(widest))) + 2;
    widget_set_text(cell, text);
}

static bool has_expectation(const cut *range, size_t index) {
    EACH (const cut_expectation, e, range->expectations)
        if (e->after == index) return true;
    return false;
}

static void show_row(inspector *in, element *row, size_t index, entry_text *text) {
    timeline *t = in->timeline;
    const cut *range = &in->range;
    size_t last = t->count - 1;
    bool is_part = range->first > 0 || range->last < last;
    bool in_range = is_part && index >= range->first && index <= range->last;
    widget_set_selected(row, index == in->selected);
    widget_set_fill(element_find(row, ENTRY_RANGE_MARK), in_range ? COLOR_GOLD : 0);
    show_number(in, element_find(row, ENTRY_LINE),
                arena_format(&in->memory, "%u", timeline_entry(t, index)->line),
                arena_format(&in->memory, "%u", timeline_entry(t, last)->line));
    widget_set_visible(element_find(row, ENTRY_TIME),
                       t->stage.recording.last_at > t->stage.recording.first_at);
    show_number(in, element_find(row, ENTRY_TIME), part_time_of(in, index), part_time_of(in, last));

    entry_text_read(text, t, index, FIELDS_SET, &in->memory);
    widget_set_text(element_find(row, ENTRY_TEXT), text->name);
    widget_set_ink(element_find(row, ENTRY_TEXT), entry_color(t, index));
    widget_set_text(element_find(row, ITEM_NOTE), entry_text_summary(text, SUMMARY_BYTES, &in->memory));

    element *mark = element_find(row, ENTRY_ICON);
    bool is_problem = t->marks[index].is_problem;
    widget_set_visible(mark, is_problem || has_expectation(range, index));
    widget_set_icon(mark, is_problem ? ICON_WARNING : ICON_CHECK);
    widget_set_state(mark, is_problem ? TONE_BAD : TONE_GOOD);
}

void entry_list_run(inspector *in) {
    element *list = part_find(in, ENTRIES_LIST);
    const filter *f = &in->filter;
    size_t picked;
    if (widget_picked_row(list, &picked) && picked < f->found.count) {
        in->selected = f->found.items[picked];
        in->playing = false;
    }
    run_filter(in);
    show_count(in);
    widget_set_rows(list, f->found.count, NULL);
    // The list keeps the nearest row in view, though only the entry's own is marked.
    size_t through = filter_count_before(f, in->selected + 1);
    widget_set_selected_row(list, !f->found.count ? NO_ROW : through ? through - 1 : 0);
    entry_text text = {0};
    EACH_ROW(row, list) show_row(in, row, f->found.items[widget_row_index(row)], &text);
    vector_free(&text.fields);
}
