#include "uiproc/screens/board/words.h"

#include "uiproc/screens/controller/present.h"

enum { MINUTE = 60, HOUR = 3600, DAY = 86400 };

// Keeps a damaged time from overflowing.
static unsigned long long whole_seconds(seconds duration) {
    return (unsigned long long)fmin(fmax(duration, 0), 1e12);
}

const char *words_duration(frame *f, seconds duration) {
    unsigned long long left = whole_seconds(duration);
    if (left >= DAY) return arena_format(f->memory, "%llud %lluh", left / DAY, left % DAY / HOUR);
    if (left >= HOUR) return arena_format(f->memory, "%lluh %llum", left / HOUR, left % HOUR / MINUTE);
    if (left >= MINUTE) return arena_format(f->memory, "%llum", left / MINUTE);
    return arena_format(f->memory, "%llus", left);
}

const char *words_age(frame *f, seconds then) {
    if (then <= 0) return "";
    unsigned long long age = whole_seconds(words_wall_time(f) - then);
    if (age >= DAY) return arena_format(f->memory, "%llud ago", age / DAY);
    if (age >= HOUR) return arena_format(f->memory, "%lluh ago", age / HOUR);
    return age >= MINUTE ? arena_format(f->memory, "%llum ago", age / MINUTE) : "just now";
}

static const words_status READY = {.icon = ICON_CHECK, .tone = TONE_GOOD, .text = "Ready", .brief = "Ready"};
static const words_status DONE = {.icon = ICON_LOCKED, .tone = TONE_QUIET, .text = "Done", .brief = "Done"};

words_status words_of_wait(frame *f, seconds left) {
    if (left <= 0) return READY;
    if (left == NEVER) return DONE;
    const char *duration = words_duration(f, left);
    return (words_status){.icon = ICON_TURN_RIGHT,
                          .tone = TONE_WAITING,
                          .text = arena_format(f->memory, "in %s", duration),
                          .brief = duration};
}

words_status words_of_contract(frame *f, const contract_row *row) {
    switch (row->standing) {
    case CONTRACT_READY: return READY;
    case CONTRACT_WAITING: return words_of_wait(f, row->wait);
    case CONTRACT_DONE: return DONE;
    case CONTRACT_IN_PROGRESS: break;
    }
    return (words_status){.icon = ICON_COMPASS,
                          .tone = TONE_BUSY,
                          .text = arena_format(f->memory, "%s", row->status.text),
                          .brief = row->target ? arena_format(f->memory, "%u/%u", row->count, row->target)
                                               : "Started"};
}

words_status words_of_row(frame *f, const ledger_row *row) {
    seconds now = words_wall_time(f);
    contract_row described = ledger_describe(row, now);
    words_status status = words_of_contract(f, &described);
    if (!present_has_timer(&described) || row->done_at <= now || row->done_at == NEVER) return status;
    status.icon = ICON_WARNING;
    status.brief = arena_format(f->memory, "%s left", words_duration(f, row->done_at - now));
    status.text = arena_format(f->memory, "%s · %s", status.brief, status.text);
    return status;
}

void words_show_status(element *label, words_status status) {
    widget_set_icon(label, status.icon);
    widget_set_state(label, status.tone);
    widget_set_text(label, status.text);
}

icon words_icon_of(ledger_kind kind) {
    switch (kind) {
    case LEDGER_KIND_FLAG: return ICON_PIN;
    case LEDGER_KIND_TIMER: return ICON_TURN_RIGHT;
    case LEDGER_KIND_KILL_TASK: return ICON_CREATURE;
    case LEDGER_KIND_CONTRACT: break;
    }
    return ICON_SCROLL;
}

const char *words_name_of(const ledger_character *c) { return c->id ? c->name : "No character"; }

// "Ash 2 · Wren 1". The ready rows come first, a character's together.
static const char *who_is_ready(frame *f, const ledger *l) {
    enum { NAMES_SHOWN = 12 }; // more than a line has room for
    const char *names = "";
    size_t row = 0;
    for (int shown = 0; shown < NAMES_SHOWN && row < l->ready; shown++) {
        size_t first = row;
        const ledger_character *c = l->items[first].character;
        while (row < l->ready && l->items[row].character == c) row++;
        names = arena_format(f->memory, "%s%s%s %zu", names, first ? "  ·  " : "", c->id ? c->name : "Timers",
                             row - first);
    }
    return row < l->ready ? arena_format(f->memory, "%s  ·  …", names) : names;
}

static void show_ready(frame *f, element *container, const ledger *l) {
    element *headline = frame_find(f, container, OUTLOOK_READY),
            *note = frame_find(f, container, OUTLOOK_READY_NOTE);
    widget_set_state(headline, l->ready ? TONE_GOOD : 0);
    widget_set_text(headline, l->ready ? arena_format(f->memory, "%zu ready", l->ready) : "Nothing is ready");
    widget_set_text(note, l->ready ? who_is_ready(f, l) : "Quests are counted here when their waits end");
}

static void show_next(frame *f, element *container, const ledger *l) {
    element *headline = frame_find(f, container, OUTLOOK_NEXT),
            *note = frame_find(f, container, OUTLOOK_NEXT_NOTE);
    const ledger_row *next = &l->next;
    widget_set_state(headline, next->quest ? TONE_WAITING : 0);
    if (!next->quest) {
        widget_set_text(headline, "Nothing is waiting");
        widget_set_text(note, "The next wait to end is shown here");
        return;
    }
    widget_set_textf(headline, "Next in %s", words_duration(f, next->repeats_at - words_wall_time(f)));
    widget_set_textf(note, "%s%s%s", next->quest->name, next->character->id ? ", for " : "",
                     next->character->name);
}

void words_show_outlook(frame *f, element *container, const ledger *l) {
    show_ready(f, container, l);
    show_next(f, container, l);
}
