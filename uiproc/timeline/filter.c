#include "uiproc/timeline/filter.h"

#include "common/base/text.h"
#include "uiproc/timeline/entry_text.h"

enum { ENTRIES_BETWEEN_CLOCK_READS = 256 };

void filter_set(filter *f, filter_group group, const char *text) {
    if (f->text && f->group == group && strcmp(f->text, text) == 0) return;
    arena_reset(&f->memory);
    f->group = group;
    f->text = arena_text(&f->memory, text, strlen(text));
    f->words.count = 0;
    f->found.count = 0;
    f->searched = 0;
    for (char *rest = arena_text(&f->memory, text, strlen(text)); rest;) {
        const char *word = strsep(&rest, " ");
        if (word[0] && strcmp(word, "-") != 0) vector_push(&f->words, word);
    }
}

void filter_free(filter *f) {
    vector_free(&f->words);
    vector_free(&f->found);
    arena_free(&f->memory);
    *f = (filter){0};
}

static bool is_in_group(const timeline *t, size_t index, filter_group group) {
    const recording_entry *entry = timeline_entry(t, index);
    switch (group) {
    case SHOW_CHANGES: return t->marks[index].changed;
    case SHOW_COMMANDS:
        return entry->is_step ? entry->is_input : message_kind_of(entry->type) == MESSAGE_COMMAND;
    case SHOW_PROBLEMS: return t->marks[index].is_problem;
    case SHOW_ALL: break;
    }
    return true;
}

// An entry's fields are read only if its type does not settle it.
static bool has_words(const filter *f, timeline *t, size_t index, entry_text *text, arena *memory) {
    const recording_entry *entry = timeline_entry(t, index);
    if (entry->is_step) entry_text_read(text, t, index, FIELDS_SET, memory);
    const char *name = entry->is_step ? text->name : message_name(entry->type);
    const char *fields = NULL;
    EACH (const char *const, word, f->words) {
        bool unwanted = (*word)[0] == '-';
        bool in_name = text_contains_folded(name, *word + unwanted);
        if (unwanted && in_name) return false;
        if (unwanted || in_name) continue;
        if (!fields) {
            entry_text_read(text, t, index, FIELDS_SET, memory);
            fields = entry_text_summary(text, SIZE_MAX, memory);
        }
        if (!text_contains_folded(fields, *word)) return false;
    }
    return true;
}

bool filter_search(filter *f, timeline *t, seconds deadline) {
    entry_text text = {0};
    arena memory = {0};
    while (f->searched < t->count) {
        size_t index = f->searched;
        f->searched++;
        if (is_in_group(t, index, f->group) && (!f->words.count || has_words(f, t, index, &text, &memory)))
            vector_push(&f->found, (uint32_t)index);
        if (f->searched % ENTRIES_BETWEEN_CLOCK_READS) continue;
        arena_reset(&memory);
        if (clock_now() >= deadline) break;
    }
    vector_free(&text.fields);
    arena_free(&memory);
    return f->searched == t->count;
}

size_t filter_count_before(const filter *f, size_t entry) {
    size_t low = 0, high = f->found.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (f->found.items[middle] < entry)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

size_t filter_step(const filter *f, size_t entry, ptrdiff_t by) {
    size_t distance = (size_t)(by < 0 ? -by : by);
    size_t before = filter_count_before(f, entry), through = filter_count_before(f, entry + 1);
    size_t after = f->found.count - through;
    if (by < 0 && before) return f->found.items[distance < before ? before - distance : 0];
    if (by > 0 && after) return f->found.items[through + (distance < after ? distance : after) - 1];
    return entry;
}
