#include "scripts/cli/injection.h"

#include "scripts/cli/live_guard.h"
#include "scripts/cli/print.h"
#include "scripts/cli/remote.h"

enum { BATCH_MESSAGES = 4096, BATCH_BYTES = 1 << 20 };

static const seconds HOLD = 5;             // statesvc ticks by itself again after this, should we die
static const seconds PACE_INTERVAL = 0.25; // between two moves of the instance's clock

typedef struct {
    size_t count;
    failure first;
} problems;

typedef struct {
    invocation *invocation;
    injection_desc desc;
    bool moves_clock;   // the instance has no live connection, whose stamps must stay
    seconds start, end; // on the recording's clock
    seconds began;      // on ours, as is the rest
    seconds offset;     // added to the recording's stamps
    seconds paced_at;

    VECTOR(message) batch;
    VECTOR(const recording_entry *) sources; // of each in the batch; NULL for a clock_moved
    size_t batch_bytes;
    arena memory; // the batch's

    problems mistakes, departures; // among written lines, and recorded commands
} injection;

static void note_passed_over(void *user, size_t index, refusal refused, const char *reason) {
    injection *in = user;
    const recording_entry *entry = index < in->sources.count ? in->sources.items[index] : NULL;
    if (!entry || (entry->may_fail && !(refused && entry->was_recorded))) return;
    problems *p = entry->may_fail ? &in->departures : &in->mistakes;
    if (!p->count)
        failure_set(&p->first, "line %u: %s was %s: %s", entry->line, message_name(entry->type),
                    refused ? "refused" : "ignored", reason);
    p->count++;
}

static bool send_batch(injection *in, failure *why) {
    invocation *inv = in->invocation;
    if (!in->batch.count) return true;
    bool sent = live_guard_check(inv, why) && // a login may have begun meanwhile
                bus_inject(inv->bus, in->batch.items, in->batch.count, clock_now() + inv->timeout, why);
    in->batch.count = 0;
    in->sources.count = 0;
    in->batch_bytes = 0;
    arena_reset(&in->memory);
    return sent;
}

// The recording has reached `at`, and its stamps have this offset from here on.
static void move_clock(injection *in, seconds at, seconds offset, seconds hold) {
    if (in->moves_clock) {
        clock_moved_event *move = arena_take(&in->memory, 1, sizeof *move);
        *move = (clock_moved_event){.by = offset - in->offset, .hold = hold};
        vector_push(&in->batch, (message){.type = EVENT_clock_moved, .at = at + in->offset, .body = move});
        vector_push(&in->sources, NULL);
    }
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
    if (!recording_message(r, index, &m, &in->memory, why)) return false;
    if (r->entries.items[index].has_time)
        record_shift_stamps(message_schema(m.type), (void *)m.body, in->offset);
    m.at += in->offset;
    vector_push(&in->batch, m);
    vector_push(&in->sources, &r->entries.items[index]);
    in->batch_bytes += recording_entry_size(r, index);
    return true;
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
        if (in->batch.count < BATCH_MESSAGES && in->batch_bytes < BATCH_BYTES) continue;
        if (takes_time) move_clock(in, reached, in->offset, HOLD);
        if (!send_batch(in, why)) return false;
        progress_show(desc->progress, "Injecting", 100 * (i - desc->from) / (desc->until - desc->from), "%");
    }
    if (takes_time) move_clock(in, in->end, desc->speed ? clock_now() - in->end : in->offset, 0);
    return send_batch(in, why);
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
    vector_free(&in.batch);
    vector_free(&in.sources);
    arena_free(&in.memory);
    if (in.departures.count)
        print_note("arwic: this did not play as it was recorded: %s%s", in.departures.first.text,
                   others(&in.departures, &inv->memory));
    if (!sent || !in.mistakes.count) return sent;
    return failed(why, "%s%s; the other lines were applied", in.mistakes.first.text,
                  others(&in.mistakes, &inv->memory));
}
