// Stepping and playing through the entries that the filter lets through.
#include "uiproc/timeline/inspector/parts.h"

static const seconds LONGEST_PAUSE = 1;   // between two entries, while playing
static const seconds UNTIMED_PAUSE = 0.6; // before one that gives no time

static bool wants(inspector *in, uint32_t button, int key) {
    return widget_clicked(part_find(in, button)) || part_take_key(in, key, 0);
}

static ptrdiff_t wanted_steps(inspector *in) {
    ptrdiff_t all = (ptrdiff_t)in->timeline->count;
    ptrdiff_t page = (ptrdiff_t)fmaxf(widget_box(part_find(in, ENTRIES_LIST)).h / ENTRY_ROW_HEIGHT - 1, 1);
    if (wants(in, GO_BACK, KEY_LEFT) || part_take_key(in, KEY_UP, 0)) return -1;
    if (wants(in, GO_FORWARD, KEY_RIGHT) || part_take_key(in, KEY_DOWN, 0)) return 1;
    if (wants(in, GO_FIRST, KEY_HOME)) return -all;
    if (wants(in, GO_LAST, KEY_END)) return all;
    if (part_take_key(in, KEY_PAGE_UP, 0)) return -page;
    if (part_take_key(in, KEY_PAGE_DOWN, 0)) return page;
    return -(ptrdiff_t)lroundf(widget_wheeled(part_find(in, SCRUBBER)));
}

static seconds pause_before(const inspector *in, size_t next) {
    const recording_entry *entry = timeline_entry(in->timeline, next);
    if (!entry->has_time) return UNTIMED_PAUSE;
    return fmin(fmax(entry->at - timeline_entry(in->timeline, in->selected)->at, 0), LONGEST_PAUSE);
}

static void start_playing(inspector *in) {
    if (filter_step(&in->filter, in->selected, 1) == in->selected)
        in->selected = filter_step(&in->filter, in->selected, -(ptrdiff_t)in->timeline->count);
    in->step_due = in->now + pause_before(in, filter_step(&in->filter, in->selected, 1));
}

static void play(inspector *in) {
    in->step_due = fmax(in->step_due, in->now - LONGEST_PAUSE); // the window may have been hidden
    while (in->playing && in->now >= in->step_due) {
        in->selected = filter_step(&in->filter, in->selected, 1);
        size_t next = filter_step(&in->filter, in->selected, 1);
        in->playing = next != in->selected;
        in->step_due += pause_before(in, next);
    }
    if (in->playing) in->wake_at = fmin(in->wake_at, in->step_due);
}

void transport_run(inspector *in) {
    ptrdiff_t steps = wanted_steps(in);
    if (steps) in->playing = false;
    in->selected = filter_step(&in->filter, in->selected, steps);
    if (wants(in, GO_PLAY, KEY_SPACE)) {
        in->playing = !in->playing;
        if (in->playing) start_playing(in);
    }
    if (in->playing) play(in);

    bool can_go_back = filter_step(&in->filter, in->selected, -1) != in->selected;
    bool can_go_on = filter_step(&in->filter, in->selected, 1) != in->selected;
    widget_set_enabled(part_find(in, GO_FIRST), can_go_back);
    widget_set_enabled(part_find(in, GO_BACK), can_go_back);
    widget_set_enabled(part_find(in, GO_FORWARD), can_go_on);
    widget_set_enabled(part_find(in, GO_LAST), can_go_on);
    widget_set_icon(part_find(in, GO_PLAY), in->playing ? ICON_PAUSE : ICON_PLAY);
    widget_set_text(part_find(in, GO_TIME), part_time_of(in, in->selected));
    widget_set_textf(part_find(in, GO_LINE), "Line %u", timeline_entry(in->timeline, in->selected)->line);
}
