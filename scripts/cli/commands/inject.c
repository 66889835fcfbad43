// The command that puts a recording on the bus.
#include <errno.h>
#include <unistd.h>

#include "common/recording/recording.h"
#include "scripts/cli/live_guard.h"
#include "scripts/cli/print.h"
#include "scripts/cli/remote.h"
#include "scripts/cli/supervisor/instance_lifecycle.h"

enum { BATCH_MESSAGES = 4096, BATCH_BYTES = 1 << 20 };

static const seconds PROGRESS_INTERVAL = 1;

// A progress line, which appears only once a job has taken a while. On a terminal it is rewritten in place.
typedef struct {
    seconds due;
    bool shown;
} progress;

static void show_progress(progress *p, const char *doing, size_t done, const char *unit) {
    if (clock_now() < p->due) return;
    p->due = clock_now() + PROGRESS_INTERVAL;
    p->shown = isatty(STDERR_FILENO);
    fprintf(stderr, p->shown ? "\r%s: %zu%s\033[K" : "%s: %zu%s\n", doing, done, unit);
}

static void clear_progress(progress *p) {
    if (p->shown) fputs("\r\033[K", stderr);
    p->shown = false;
}

static void show_checking(void *p, size_t bytes) { show_progress(p, "Checking", bytes >> 20, " MB"); }

typedef struct {
    invocation *invocation;
    recording recording;
    progress progress;
    double speed; // 0 sends everything at once
    seconds began;
    message *batch;
    size_t batched, batched_bytes;
} injection;

// Moves a message's stamps to the present. Without --speed the recording ends now. With it, the recording
// begins now and each message is stamped when it is due.
static void shift_to_now(const injection *in, message *m) {
    if (m->at == 0) return;
    seconds at = in->speed ? in->began + (m->at - in->recording.first_at) / in->speed
                           : in->began + (m->at - in->recording.last_at);
    record_shift_stamps(message_schema(m->type), (void *)m->body, at - m->at);
    m->at = at;
}

static bool send_batch(injection *in, failure *why) {
    size_t count = in->batched;
    in->batched = 0;
    in->batched_bytes = 0;
    if (!count) return true;
    if (!live_guard_check(in->invocation, why)) return false; // a login may have begun meanwhile
    return bus_inject(in->invocation->bus, in->batch, count, clock_now() + in->invocation->timeout, why);
}

static bool wait_until(injection *in, seconds due, failure *why) {
    while (clock_now() < due)
        if (!remote_pump(in->invocation, due)) return failed(why, "Arwic stopped before the recording's end");
    return true;
}

static bool send_all(injection *in, arena *memory, failure *why) {
    size_t count = in->recording.entries.count;
    in->began = clock_now();
    for (size_t i = 0; i < count; i++) {
        if (!in->batched) arena_reset(memory);
        message m;
        if (!recording_message(&in->recording, i, &m, memory, why)) return false;
        shift_to_now(in, &m);
        m.generation = 0;
        if (in->speed && !wait_until(in, m.at, why)) return false;
        in->batch[in->batched] = m;
        in->batched++;
        in->batched_bytes += recording_entry_size(&in->recording, i);
        bool full = in->batched == BATCH_MESSAGES || in->batched_bytes >= BATCH_BYTES;
        if (full || in->speed || i + 1 == count) {
            if (!send_batch(in, why)) return false;
            show_progress(&in->progress, "Injecting", 100 * (i + 1) / count, "%");
        }
    }
    return true;
}

static void warn_of_other_game_data(const recording *r, const connection_state *connection) {
    if (r->has_iterations && (r->portal_iteration != connection->portal_iteration ||
                              r->language_iteration != connection->language_iteration))
        print_note(
            "arwic: this was recorded with other game data (iterations %u and %u, not %u and %u), so names "
            "may differ; `arwic play --offline --dat-dir DIR` chooses the data",
            r->portal_iteration, r->language_iteration, connection->portal_iteration,
            connection->language_iteration);
}

static bool check_file(injection *in, const char *path, failure *why) {
    bool good = recording_open(&in->recording, path, show_checking, &in->progress, why);
    clear_progress(&in->progress);
    return good;
}

static bool inject_checked_file(injection *in, failure *why) {
    invocation *inv = in->invocation;
    invocation_restart_timeout(inv);
    if (!remote_connect(inv, NULL, why)) return false;
    if (!live_guard_check(inv, why)) return false;
    warn_of_other_game_data(&in->recording, bus_state(inv->bus)->connection);
    in->batch = arena_take(&inv->memory, BATCH_MESSAGES, sizeof *in->batch);
    arena batch_memory = {0};
    bool sent = send_all(in, &batch_memory, why);
    arena_free(&batch_memory);
    clear_progress(&in->progress);
    return sent;
}

static bool run_inject(invocation *inv, failure *why) {
    injection in = {.invocation = inv, .progress.due = clock_now() + PROGRESS_INTERVAL};
    if (!invocation_option_positive(inv, "--speed", &in.speed, why)) return false;
    if (!instance_require_running(why)) return false;
    bool done = check_file(&in, inv->arguments[0], why);
    if (done) done = inject_checked_file(&in, why);
    recording_close(&in.recording);
    return done;
}

// clang-format off
static const command commands[] = {
    {"inject", "FILE|-", .run = run_inject,
     .summary = "Put recorded or hand-written events on the bus.",
     .details = "The whole file is checked before any of it is applied, and countdowns read as they did at "
                "its end. A line needs only its type and the fields that matter:\n"
                "{\"type\": \"contract_update\", \"id\": 1, \"stage\": 3, \"repeats_in\": 90}",
     .options = {SPEED_OPTION, INTO_LIVE_OPTION}},
};
// clang-format on

const command_group inject_commands = {"Testing and inspecting", commands, COUNT_OF(commands)};
