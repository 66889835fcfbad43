#include "scripts/cli/injection.h"

#include "scripts/cli/live_guard.h"
#include "scripts/cli/print.h"
#include "scripts/cli/remote.h"

static const seconds HOLD = 5;             // statesvc ticks by itself again after this, should we die
static const seconds PACE_INTERVAL = 0.25; // between two moves of the instance's clock

typedef struct {
    size_t count;
    failure first;
} problems;

typedef VECTOR(const recording_entry *) batch_sources; // of each message in a batch; NULL for a clock_moved

typedef struct {
    invocation *invocation;
    injection_desc desc;
    bool moves_clock;   // the instance has no live connection, whose stamps must stay
    seconds start, end; // on the recording's clock
    seconds began;      // on ours, as is the rest
    seconds offset;     // added to the recording's stamps
    seconds paced_at;

    batch_sources filling, sent;
    arena memory; // one message's

    problems mistakes, departures; // among written lines, and recorded commands
} injection;

static void note_passed_over(void *user, size_t index, refusal refused, const char *reason) {
    injection *in = user;
    const recording_entry *entry = index < in->sent.count ? in->sent.items[index] : NULL;
    if (!entry || (entry->may_fail && !(refused && entry->was_recorded))) return;
    problems *p = entry->may_fail ? &in->departures : &in->mistakes;
    if (!p->count)
        failure_set(&p->first, "line %u: %s was %s: %s", entry->line, message_name(entry->type),
                    refused ? "refused" : "ignored", reason);
    p->count++;
}

static bool await_batch(injection *in, failure *why) {
    return bus_injection_wait(in->invocation->bus, clock_now() + in->invocation->timeout, why);
}

static bool send_batch(injection *in, failure *why) {
    if (!in->filling.count) return true;
    if (!await_batch(in, why)) return false;
    if (!live_guard_check(in->invocation, why)) return false; // a login may have begun meanwhile
    batch_sources applied = in->sent;
    in->sent = in->filling;
    in->filling = applied;
    in->filling.count = 0;
    bus_injection_send(in->invocation->bus);
    return true;
}

static bool add_to_batch(injection *in, const message *m, const recording_entry *source, failure *why) {
    vector_push(&in->filling, source);
    return bus_injection_add(in->invocation->bus, m, why);
}

// The recording has reached `at`, and its stamps have this offset from here on.
static void move_clock(injection *in, seconds at, seconds offset, seconds hold) {
    message move = *event_of(clock_moved, .by = offset - in->offset, .hold = hold);
    move.at = at + in->offset;
    if (in->moves_clock) add_to_batch(in, &move, NULL, NULL); // too small to fail
    in->offset = offset;
    in->paced_at = clock_now();
}

static bool wait_until(injection *in, seconds due, failure *why) {
    if (clock_now() < due && !send_batch(in, why)) return false;
    while (clock_now() < due)
        if (!remote_pump(in->invocation, due)) return failed(why, "Arwic stopped before the recording's end");
    return true;
}

// Meanwhile the instance's clock is kept at the recording's speed, but never passes into the entry's own
// ticks.
static bool wait_for_entry(injection *in, const recording_entry *entry, seconds reached, failure *why) {
    seconds due = in->began + (entry->at - in->start) / in->desc.speed;
    while (in->paced_at + PACE_INTERVAL < due) {
        seconds next = in->paced_at + PACE_INTERVAL;
        if (!wait_until(in, next, why)) return false;
        seconds at = in->start + (next - in->began) * in->desc.speed;
        at = entry->type == EVENT_time_passed ? reached : fmax(fmin(at, entry->at - 1), reached);
        move_clock(in, at, next - at, HOLD);
    }
    if (!in->moves_clock) in->offset = due - entry->at;
    return wait_until(in, due, why);
}

static bool add_entry(injection *in, size_t index, failure *why) {
    recording *r = in->desc.recording;
    message m;
    arena_reset(&in->memory);
    if (!recording_message(r, index, &m, &in->memory, why)) return false;
    if (r->entries.items[index].has_time)
        record_shift_stamps(message_schema(m.type), (void *)m.body, in->offset);
    m.at += in->offset;
    return add_to_batch(in, &m, &r->entries.items[index], why);
}

static bool send_all(injection *in, failure *why) {
    const injection_desc *desc = &in->desc;
    seconds reached = in->start;
    in->began = clock_now();
    in->offset = in->began - in->start;
    bool takes_time = in->end > in->start;
    if (takes_time) move_clock(in, in->start, desc->speed ? in->offset : in->began - in->end, HOLD);
    for (size_t i = desc->from; i < desc->until; i++) {
        const recording_entry *entry = &desc->recording->entries.items[i];
        if (entry->is_step) continue;
        if (desc->speed && !wait_for_entry(in, entry, reached, why)) return false;
        if (!add_entry(in, i, why)) return false;
        reached = fmax(reached, entry->at);
        if (desc->speed)
            progress_show(desc->progress, "Injecting", 100 * (i - desc->from) / (desc->until - desc->from),
                          "%");
        if (!bus_injection_is_full(in->invocation->bus)) continue;
        if (takes_time) move_clock(in, reached, in->offset, HOLD);
        if (!send_batch(in, why)) return false;
        progress_show(desc->progress, "Injecting", 100 * (i - desc->from) / (desc->until - desc->from), "%");
    }
    if (takes_time) move_clock(in, in->end, desc->speed ? clock_now() - in->end : in->offset, 0);
    return send_batch(in, why) && await_batch(in, why);
}

// A range goes on from the entry before it, so that two ranges make the same state as one.
static void measure(injection *in) {
    const recording *r = in->desc.recording;
    in->start = r->first_at;
    for (size_t i = 0; i < in->desc.from; i++) in->start = fmax(in->start, r->entries.items[i].at);
    in->end = in->start;
    for (size_t i = in->desc.from; i < in->desc.until; i++) in->end = fmax(in->end, r->entries.items[i].at);
}

static const char *others(const problems *p, arena *memory) {
    return p->count > 1 ? arena_format(memory, " (and %zu more after it)", p->count - 1) : "";
}

static bool connect_and_send(injection *in, failure *why) {
    invocation *inv = in->invocation;
    bus_client_desc client = {.user = in, .on_passed_over = note_passed_over, .news_only = true};
    if (!remote_connect(inv, &client, why) || !live_guard_check(inv, why)) return false;
    const app_state *own = bus_session_state(inv->bus, 0);
    failure other;
    if (!recording_fits_game_data(in->desc.recording, own->connection, &other))
        print_note("arwic: %s; `arwic play --offline --dat-dir DIR` chooses the data", other.text);
    in->moves_clock = !own->connection->live && !own->relay->live;
    measure(in);
    return send_all(in, why);
}

bool injection_run(invocation *inv, const injection_desc *desc, failure *why) {
    injection in = {.invocation = inv, .desc = *desc};
    bool sent = connect_and_send(&in, why);
    progress_clear(desc->progress);
    vector_free(&in.filling);
    vector_free(&in.sent);
    arena_free(&in.memory);
    if (in.departures.count)
        print_note("arwic: this did not play as it was recorded: %s%s", in.departures.first.text,
                   others(&in.departures, &inv->memory));
    if (!sent || !in.mistakes.count) return sent;
    return failed(why, "%s%s; the other lines were applied", in.mistakes.first.text,
                  others(&in.mistakes, &inv->memory));
}
