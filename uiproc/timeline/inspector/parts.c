#include "uiproc/timeline/inspector/parts.h"

#include "common/base/text.h"

static const seconds NOTICE_LASTS = 6, ERROR_LASTS = 12;

static bool take_if(inspector *in, bool matches) {
    if (matches) in->key = (input_event){0};
    return matches;
}

bool part_take_key(inspector *in, int key, unsigned modifiers) {
    return take_if(in, in->key.kind == INPUT_KEY && in->key.key == key && in->key.modifiers == modifiers);
}

bool part_take_character(inspector *in, uint32_t code) {
    return take_if(in, in->key.kind == INPUT_TEXT && in->key.character == code);
}

void part_notify(inspector *in, bool error, const char *format, ...) {
    failure_set(&in->notice, "%s", FORMAT_ARGUMENTS(&in->memory, format));
    in->notice_ends = in->now + (error ? ERROR_LASTS : NOTICE_LASTS);
    widget_set_state(part_find(in, TIMELINE_NOTICE), error ? TONE_BAD : 0);
}

const char *part_count(inspector *in, size_t count, const char *one, const char *many) {
    return arena_format(&in->memory, "%s %s", text_grouped(&in->memory, count), count == 1 ? one : many);
}

const char *part_time_of(inspector *in, size_t entry) {
    const timeline *t = in->timeline;
    return entry_text_time(timeline_entry(t, entry)->at - t->stage.recording.first_at, &in->memory);
}

color entry_color(const timeline *t, size_t index) {
    const recording_entry *entry = timeline_entry(t, index);
    if (t->marks[index].is_problem) return COLOR_BAD;
    if (entry->is_step) return entry->is_input ? COLOR_ARCANE : COLOR_GOOD;
    if (message_kind_of(entry->type) == MESSAGE_COMMAND) return COLOR_GOLD;
    return t->marks[index].changed ? COLOR_INFO : COLOR_FAINT;
}
