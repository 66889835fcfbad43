// The top bar: what is open, reading it again, and the range to save.
#include "uiproc/timeline/inspector/parts.h"

static const seconds CHECK_INTERVAL = 1;

// Whoever was at the end stays at the end, and anybody else on the same line.
static void reload(inspector *in) {
    timeline *old = in->timeline;
    failure why;
    timeline *fresh = timeline_open(&old->desc, &why);
    if (!fresh) {
        clock_pin_calendar(old->stage.recording.boot_time, old->stage.recording.utc_offset);
        part_notify(in, true, "%s", why.text);
        return;
    }
    bool at_end = in->selected >= timeline_entry_of_interest(old);
    in->selected = at_end ? timeline_entry_of_interest(fresh)
                          : timeline_entry_at_line(fresh, timeline_entry(old, in->selected)->line);
    // A journal grows at its end until it starts again from a checkpoint. A file may have changed anywhere.
    bool has_grown = old->kind == SOURCE_JOURNAL && fresh->count >= old->count &&
                     timeline_entry(fresh, old->count - 1)->at == timeline_entry(old, old->count - 1)->at;
    if (!has_grown) {
        cut_free(&in->range);
        in->range = cut_of_all(fresh);
    }
    if (in->range.last == old->count - 1) in->range.last = fresh->count - 1;
    fresh->shown = old->shown;
    timeline_close(old);
    in->timeline = fresh;
    in->filter.found.count = 0;
    in->filter.searched = 0;
    in->scrubber.counted = SIZE_MAX;
    in->is_stale = false;
    filter_search(&in->filter, fresh, clock_now());
}

static void run_reload(inspector *in) {
    element *button = part_find(in, TIMELINE_RELOAD);
    widget_set_visible(button, in->timeline->modified);
    if (!in->timeline->modified) return;
    if (widget_clicked(button) || part_take_key(in, KEY_F1 + 4, 0)) reload(in);
    if (!in->is_stale && in->now >= in->check_due) {
        int64_t modified = source_modified(in->timeline->desc.path);
        in->is_stale = modified && modified != in->timeline->modified;
        in->check_due = in->now + CHECK_INTERVAL;
    }
    if (!in->is_stale) in->wake_at = fmin(in->wake_at, in->check_due);
    widget_set_selected(button, in->is_stale);
    widget_set_text(button, !in->is_stale ? "Reload" : in->timeline->desc.path ? "Changed" : "New entries");
}

static void show_source(inspector *in) {
    const timeline *t = in->timeline;
    element *note = part_find(in, TIMELINE_NOTE);
    bool warns = t->warning.text[0];
    widget_set_text(part_find(in, TIMELINE_NAME), timeline_name(t));
    widget_set_state(note, warns ? TONE_BAD : TONE_QUIET);
    widget_set_icon(note, warns ? ICON_WARNING : ICON_NONE);
    if (warns)
        widget_set_text(note, t->warning.text);
    else
        widget_set_textf(
            note, "%s in %s", part_count(in, t->count, "entry", "entries"),
            entry_text_time(t->stage.recording.last_at - t->stage.recording.first_at, &in->memory));
}

static void run_range(inspector *in) {
    const timeline *t = in->timeline;
    cut *range = &in->range;
    if (widget_clicked(part_find(in, RANGE_START)) || part_take_character(in, '['))
        cut_start_at(range, in->selected, t);
    if (widget_clicked(part_find(in, RANGE_END)) || part_take_character(in, ']'))
        cut_end_at(range, in->selected);
    if (widget_clicked(part_find(in, RANGE_CLEAR))) {
        range->first = 0;
        range->last = t->count - 1;
    }
    if (widget_clicked(part_find(in, RANGE_SAVE)) || part_take_key(in, 'S', MODIFIER_CONTROL))
        save_dialog_open(in);

    bool is_part = range->first > 0 || range->last < t->count - 1;
    size_t expected = cut_count_expectations(range);
    element *text = part_find(in, RANGE_TEXT);
    widget_set_visible(part_find(in, RANGE_CLEAR), is_part);
    widget_set_visible(text, is_part || expected);
    widget_set_state(text, TONE_BUSY);
    widget_set_textf(text, "Lines %u to %u%s%s", timeline_entry(t, range->first)->line,
                     timeline_entry(t, range->last)->line, expected ? ", " : "",
                     expected ? part_count(in, expected, "expectation", "expectations") : "");
}

void top_bar_run(inspector *in) {
    run_reload(in);
    show_source(in);
    run_range(in);
}
