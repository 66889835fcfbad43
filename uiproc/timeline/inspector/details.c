// The entry that is shown: its fields, what it led to, and what it changed.
#include "common/base/text.h"
#include "uiproc/timeline/inspector/parts.h"

enum { VALUE_BYTES = 600 };

static void read_entry(inspector *in) {
    timeline *t = in->timeline;
    entry_text *text = &in->details.text;
    arena *memory = &in->details.memory;
    arena_reset(memory);
    entry_text_read(text, t, t->current, FIELDS_ALL, memory);
    for (size_t i = 0; i < json_array_size(t->sent); i++) {
        const char *type = json_string_value(json_object_get(json_array_get(t->sent, i), "type"));
        vector_push(&text->fields, (entry_field){"It led to", arena_format(memory, "%s", type)});
    }
    in->details.of_moment = t->shown;
    in->details.change = NO_ROW;
}

static const char *kind_of(const recording_entry *entry) {
    if (entry->is_step) return entry->is_input ? "Input" : "Expectation";
    return message_kind_of(entry->type) == MESSAGE_COMMAND ? "Command" : "Event";
}

static void show_fields(inspector *in) {
    const timeline *t = in->timeline;
    const entry_text *text = &in->details.text;
    widget_set_text(part_find(in, FIELDS_TITLE), text->name);
    widget_set_text(part_find(in, FIELDS_KIND), kind_of(timeline_entry(t, t->current)));
    widget_set_ink(part_find(in, FIELDS_KIND), entry_color(t, t->current));
    widget_set_text(part_find(in, FIELDS_DESCRIPTION), text->description);
    element *list = part_find(in, FIELDS_LIST);
    widget_set_rows(list, text->fields.count, NULL);
    EACH_ROW(row, list) {
        const entry_field *shown = &text->fields.items[widget_row_index(row)];
        widget_set_text(element_find(row, FIELD_NAME), shown->name);
        widget_set_text(element_find(row, FIELD_VALUE), text_clipped(&in->memory, shown->value, VALUE_BYTES));
    }
}

// A recorded event that nothing took is no problem, and is only noted.
static void show_outcome(inspector *in, bool is_empty) {
    const timeline *t = in->timeline;
    bool is_problem = t->marks[t->current].is_problem;
    element *outcome = part_find(in, FIELDS_OUTCOME), *none = part_find(in, CHANGES_NONE);
    const char *reason = text_printable(&in->memory, t->outcome.text);
    widget_set_visible(outcome, is_problem && reason[0]);
    widget_set_textf(outcome, "%s%s", t->marks[t->current].fails ? "" : "Not taken: ", reason);
    widget_set_visible(none, is_empty && !is_problem);
    widget_set_textf(none, "It changed nothing%s%s.", reason[0] ? ": " : "", reason);
}

// A row of the list: a text that was picked on the screen, or else a change.
typedef struct {
    const char *line; // that expects it
    const char *label;
    const state_difference *change;
} change_row;

typedef VECTOR(const cut_expectation *) picked_texts;

static change_row row_at(inspector *in, const picked_texts *picked, size_t index) {
    if (index < picked->count) return (change_row){picked->items[index]->line, picked->items[index]->label};
    const state_difference *change = &in->timeline->changes.items[index - picked->count];
    bool has_several = replayer_sessions(in->timeline->stage.replayer)->open.count > 1;
    return (change_row){
        .line = cut_line_expecting(change, in->timeline, &in->memory),
        .label = has_several ? arena_format(&in->memory, "%s (session %u)", change->path, change->session)
                             : change->path,
        .change = change};
}

static void show_value(inspector *in, element *cell, const char *json, const char *absent, uint32_t tone) {
    widget_set_text(cell, json ? text_clipped(&in->memory, json, VALUE_BYTES) : absent);
    widget_set_state(cell, json ? tone : TONE_QUIET);
}

static void show_change(inspector *in, element *row, change_row shown) {
    bool expected = cut_expects(&in->range, in->timeline->current, shown.line);
    widget_set_selected(element_find(row, CHANGE_EXPECT), expected);
    widget_set_icon(element_find(row, CHANGE_EXPECT), expected ? ICON_CHECK : ICON_NONE);
    widget_set_text(element_find(row, CHANGE_PATH), shown.change ? shown.label : "On the screen");
    show_value(in, element_find(row, CHANGE_BEFORE), shown.change ? shown.change->before : NULL,
               shown.change ? "new" : "", TONE_BAD);
    show_value(in, element_find(row, CHANGE_AFTER), shown.change ? shown.change->after : shown.label,
               "removed", TONE_GOOD);
}

static picked_texts list_picked(const inspector *in) {
    picked_texts picked = {0};
    EACH (const cut_expectation, e, in->range.expectations)
        if (e->after == in->timeline->current && e->label) vector_push(&picked, e);
    return picked;
}

static void take_choice(inspector *in, element *list) {
    size_t index = NO_ROW;
    widget_picked_row(list, &in->details.change);
    widget_activated_row(list, &index);
    EACH_ROW(row, list)
    if (widget_clicked(element_find(row, CHANGE_EXPECT))) index = widget_row_index(row);
    bool has_keys = widget_has_focus(list);
    if (part_take_character(in, 'e') || (has_keys && part_take_key(in, KEY_ESCAPE, 0))) {
        widget_give_focus(has_keys ? part_find(in, ENTRIES_LIST) : list);
        in->details.change = has_keys ? NO_ROW : 0;
        in->ui.focus_shown = !has_keys;
    }
    picked_texts picked = list_picked(in);
    if (index < picked.count + in->timeline->changes.count)
        cut_toggle_expectation(&in->range, in->timeline->current, row_at(in, &picked, index).line, NULL);
    vector_free(&picked);
}

static void run_changes(inspector *in) {
    element *list = part_find(in, CHANGES_LIST);
    take_choice(in, list);
    picked_texts picked = list_picked(in);
    size_t changes = in->timeline->changes.count;
    widget_set_visible(part_find(in, CHANGES_COUNT), changes);
    widget_set_text(part_find(in, CHANGES_COUNT), text_grouped(&in->memory, changes));
    widget_set_rows(list, picked.count + changes, NULL);
    widget_set_selected_row(list, in->details.change);
    EACH_ROW(row, list) show_change(in, row, row_at(in, &picked, widget_row_index(row)));
    show_outcome(in, !picked.count && !changes);
    vector_free(&picked);
}

void details_run(inspector *in) {
    if (in->timeline->current == SIZE_MAX) return; // at the start, and after a save or a reload
    if (in->details.of_moment != in->timeline->shown) read_entry(in);
    show_fields(in);
    run_changes(in);
}
