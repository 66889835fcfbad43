// Owns the counts of messages that netd passed over, and netd's trace and capture.
#include "statesvc/owners/dialog.h"
#include "statesvc/owners/entry.h"

enum { KIND_LIMIT = 256 };

static bool is_same_kind(const missed_message *a, const missed_message *b) {
    return a->opcode == b->opcode && a->subtype == b->subtype && a->unreadable == b->unreadable;
}

static void count_missed(machine *m, missed_message kind) {
    const missed_state *missed = m->state->missed;
    size_t count = missed->kinds.count;
    size_t index = 0;
    while (index < count && !is_same_kind(&missed->kinds.items[index], &kind)) index++;
    if (index == KIND_LIMIT) {
        STATE_EDIT(m->state, missed, next.others = missed->others + 1);
        return;
    }
    missed_message *kinds = arena_take(&m->scratch, count + 1, sizeof *kinds);
    for (size_t i = 0; i < count; i++) kinds[i] = missed->kinds.items[i];
    kinds[count] = kind;
    kinds[index].count++;
    STATE_EDIT(m->state, missed, next.kinds.items = kinds,
               next.kinds.count = index < count ? count : count + 1);
}

static void request_tap(machine *m) {
    const tap_state *tap = m->state->tap;
    entry_request(m, request_of(set_tap, .trace = tap->trace, .capture = tap->capture));
    STATE_EDIT(m->state, tap, next.pending = true);
}

static void start_capture(machine *m, const char *path) {
    const tap_state *tap = m->state->tap;
    if (tap->capture[0]) {
        entry_refuse(m, REFUSAL_BUSY, "a capture is already being written to %s", tap->capture);
    } else if (path[0] != '/') {
        entry_refuse(m, REFUSAL_INVALID, "the capture's path must be absolute");
    } else {
        STATE_EDIT(m->state, tap, next.capture = path, next.datagrams = 0, next.error = "");
        request_tap(m);
    }
}

static void stop_capture(machine *m) {
    const tap_state *tap = m->state->tap;
    if (!tap->capture[0]) {
        entry_refuse(m, REFUSAL_NOT_FOUND, "no capture is being written%s%s", tap->error[0] ? ": " : "",
                     tap->error);
        return;
    }
    STATE_EDIT(m->state, tap, next.capture = "");
    request_tap(m);
}

static void fail_capture(machine *m, const char *error) {
    dialog_raise_toast(m, true, "The capture has ended: %s.", error);
    STATE_EDIT(m->state, tap, next.capture = "", next.error = error);
}

static void apply_to_tap(machine *m, const message *entry) {
    switch (entry->type) {
    case COMMAND_set_trace:
        STATE_EDIT(m->state, tap, next.trace = entry->set_trace->on);
        request_tap(m);
        break;
    case COMMAND_start_capture: start_capture(m, entry->start_capture->path); break;
    case COMMAND_stop_capture: stop_capture(m); break;
    case EVENT_tap_changed: {
        const tap_changed_event *changed = entry->tap_changed;
        if (changed->error[0]) fail_capture(m, changed->error);
        STATE_EDIT(m->state, tap, next.pending = false,
                   next.datagrams = changed->datagrams ? changed->datagrams : next.datagrams);
        break;
    }
    case EVENT_netd_restarted:
        if (m->state->tap->capture[0]) fail_capture(m, "netd restarted");
        STATE_EDIT(m->state, tap, next.pending = false);
        if (m->state->tap->trace) request_tap(m);
        break;
    default: break;
    }
}

static void apply(machine *m, const message *entry) {
    if (entry->type == EVENT_connecting || entry->type == EVENT_replay_started) {
        state_clear(m->state, PART_missed);
    } else if (entry->type == EVENT_message_unknown) {
        const message_unknown_event *e = entry->message_unknown;
        count_missed(m, (missed_message){.opcode = e->opcode, .subtype = e->subtype});
    } else if (entry->type == EVENT_message_unreadable) {
        const message_unreadable_event *e = entry->message_unreadable;
        count_missed(m, (missed_message){.opcode = e->opcode, .subtype = e->subtype, .unreadable = true});
    } else if (entry_may(m)->control) {
        apply_to_tap(m, entry);
    }
}

const owner traffic_owner = {.apply = apply};
