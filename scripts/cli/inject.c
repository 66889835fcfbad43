#include "scripts/cli/inject.h"

#include <errno.h>
#include <unistd.h>

#include "scripts/cli/instance.h"
#include "scripts/cli/output.h"
#include "scripts/cli/recording.h"
#include "scripts/cli/session.h"

enum { BATCH_MESSAGES = 4096, BATCH_BYTES = 1 << 20 };

static const seconds PROGRESS_INTERVAL = 1;

// Silent on a short job. On a terminal it rewrites one line.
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
    call *call;
    recording recording;
    progress progress;
    double speed; // 0 is at once
    seconds began;
    message *batch;
    size_t batched, batched_bytes;
} injection;

// At once, the recording ends now. At a speed, it begins now, and each message is stamped when it is due.
static void reanchor(const injection *in, message *m) {
    if (m->at == 0) return;
    seconds at = in->speed ? in->began + (m->at - in->recording.first_at) / in->speed
                           : in->began + (m->at - in->recording.last_at);
    record_shift_stamps(message_schema(m->type), (void *)m->body, at - m->at);
    m->at = at;
}

static bool send_batch(injection *in, failure *why) {
    size_t count = in->batched;
    in->batched = in->batched_bytes = 0;
    return !count || bus_inject(in->call->bus, in->batch, count, clock_now() + in->call->timeout, why);
}

static bool wait_until(injection *in, seconds due, failure *why) {
    while (clock_now() < due)
        if (!keep_up(in->call, due)) return failed(why, "Arwic stopped before the recording's end");
    return true;
}

static bool send_all(injection *in, failure *why) {
    arena memory = {0};
    bool sent = true;
    in->began = clock_now();
    for (size_t i = 0; sent && i < in->recording.count; i++) {
        if (!in->batched) arena_reset(&memory);
        message m;
        if (!(sent = recording_next(&in->recording, &m, &memory, why))) break;
        reanchor(in, &m);
        m.generation = 0;
        if (in->speed && m.at > clock_now()) sent = send_batch(in, why) && wait_until(in, m.at, why);
        in->batch[in->batched++] = m;
        in->batched_bytes += in->recording.packed.size;
        bool full = in->batched == BATCH_MESSAGES || in->batched_bytes >= BATCH_BYTES;
        if (sent && (full || in->speed || i + 1 == in->recording.count)) {
            sent = send_batch(in, why);
            show_progress(&in->progress, "Injecting", 100 * (i + 1) / in->recording.count, "%");
        }
    }
    arena_free(&memory);
    return sent;
}

static void compare_data(const recording *r, const connection_state *connection) {
    if (r->has_identity && (r->portal_iteration != connection->portal_iteration ||
                            r->language_iteration != connection->language_iteration))
        print_note(
            "arwic: this was recorded with other game data (iterations %u and %u, not %u and %u), so names "
            "may differ; `arwic play --offline --dat-dir DIR` chooses the data",
            r->portal_iteration, r->language_iteration, connection->portal_iteration,
            connection->language_iteration);
}

static bool check_file(injection *in, const char *path, failure *why) {
    bool piped = strcmp(path, "-") == 0;
    FILE *file = piped ? stdin : fopen(path, "re");
    if (!file) return failed(why, "cannot read %s: %s", path, strerror(errno));
    bool good = recording_read(&in->recording, file, show_checking, &in->progress, why);
    if (!piped) fclose(file);
    clear_progress(&in->progress);
    return good || failed(why, "%s: %s", piped ? "standard input" : path, why->text);
}

bool run_inject(call *c, failure *why) {
    injection in = {c, .progress.due = clock_now() + PROGRESS_INTERVAL};
    bool done = option_positive(c, "--speed", &in.speed, why) && instance_require(why) &&
                check_file(&in, c->arguments[0], why);
    c->deadline = clock_now() + c->timeout;
    if (done && (done = attach(c, NULL, why))) {
        compare_data(&in.recording, bus_state(c->bus)->connection);
        in.batch = arena_take(&c->memory, BATCH_MESSAGES, sizeof *in.batch);
        done = send_all(&in, why);
        clear_progress(&in.progress);
    }
    recording_close(&in.recording);
    return done;
}
