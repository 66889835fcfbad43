// The publishing end of a feed.
#include "common/bus/feed.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include <nng/nng.h>
#include <nng/protocol/pubsub0/pub.h>
#include <nng/protocol/reqrep0/rep.h>

#include "common/base/log.h"
#include "common/base/random.h"
#include "common/bus/backlog.h"
#include "common/bus/endpoint.h"
#include "proto/bus/messages.h"

enum {
    BATCH_BYTES = 128 << 10,
    ANSWER_BYTES = 1 << 20,
    KEPT_BYTES = 2 << 20,          // of items, in a feed that has snapshots to fall back on
    KEPT_UNACKED_BYTES = 64 << 20, // the same, while an acking reader is behind
    QUEUED_BATCHES = 64,
    ASKS_PER_PUMP = 32,
    MAX_ACKING_READERS = 16,
};
static const seconds MIN_HEARTBEAT = 0.02, MAX_HEARTBEAT = 1;

// A reader that acknowledges items, and for which the later ones are kept.
typedef struct {
    uint32_t pid; // 0 for a free slot
    uint64_t acked;
} acking_reader;

struct feed {
    feed_desc desc;
    int folder, lock, relisten_fifo;
    waker wake;
    nng_socket pub, rep;
    nng_listener pub_listener, rep_listener;
    seconds listened_at;

    uint64_t epoch;
    uint64_t sent;    // the last item published
    uint64_t refused; // how many malformed messages have come
    backlog kept;
    acking_reader acking_readers[MAX_ACKING_READERS];
    seconds heartbeat_at, heartbeat_interval;
    buffer initial_snapshot; // the state before the first item, for as long as that item is kept
    buffer frame, reply;
};

static bool listen_on(feed *f, nng_socket socket, nng_listener *listener, const char *kind, failure *why) {
    nng_listener_close(*listener);
    int status = nng_listen(socket, endpoint_url(f->folder, f->desc.name, kind).text, listener, 0);
    return !status || failed(why, "%s cannot listen on the bus: %s", f->desc.name, nng_strerror(status));
}

static bool start_listening(feed *f, failure *why) {
    f->listened_at = clock_now();
    if (!listen_on(f, f->pub, &f->pub_listener, "pub", why)) return false;
    return listen_on(f, f->rep, &f->rep_listener, "rep", why);
}

#if OLD_NNG
static const seconds RELISTEN_PAUSE = 1;

static bool open_relisten_fifo(feed *f, failure *why) {
    file_path name = path_format("%s.relisten", f->desc.name);
    unlinkat(f->folder, name.text, 0);
    if (mkfifoat(f->folder, name.text, 0600) == 0)
        f->relisten_fifo = endpoint_open_file(f->folder, f->desc.name, "relisten", O_RDWR);
    if (f->relisten_fifo < 0) return failed(why, "cannot make %s: %s", name.text, strerror(errno));
    waker_watch(&f->wake, f->relisten_fifo);
    return true;
}

static void relisten_if_asked(feed *f) {
    char requests[64];
    if (read(f->relisten_fifo, requests, sizeof requests) <= 0) return;
    if (clock_now() < f->listened_at + RELISTEN_PAUSE) return;
    log_line("a reader could not connect; listening again");
    failure why;
    if (!start_listening(f, &why)) log_line("%s", why.text);
}
#endif

static void schedule_heartbeat(feed *f, seconds interval) {
    f->heartbeat_interval = fmin(interval, MAX_HEARTBEAT);
    f->heartbeat_at = clock_now() + f->heartbeat_interval;
    waker_set_alarm(&f->wake, f->heartbeat_at);
}

static bool open_endpoints(feed *f, failure *why) {
    if (!waker_open(&f->wake, why)) return false;
    f->folder = endpoint_open_folder(why);
    if (f->folder < 0) return false;
    f->lock = endpoint_lock(f->folder, f->desc.name, why);
    if (f->lock < 0) return false;
#if OLD_NNG
    if (!open_relisten_fifo(f, why)) return false;
#endif
    if (!endpoint_open(&f->pub, nng_pub0_open, NULL, why)) return false;
    if (!endpoint_open(&f->rep, nng_rep0_open, &f->wake, why)) return false;
    nng_socket_set_int(f->pub, NNG_OPT_SENDBUF, QUEUED_BATCHES);
    // A send waits only while the last answer to the same reader is still going out.
    nng_socket_set_ms(f->rep, NNG_OPT_SENDTIMEO, 20);
    return start_listening(f, why);
}

feed *feed_open(const feed_desc *desc, failure *why) {
    feed *f = memory_allocate(1, sizeof *f);
    *f = (feed){.desc = *desc, .epoch = random_seed(), .folder = -1, .lock = -1, .relisten_fifo = -1};
    if (!open_endpoints(f, why)) {
        feed_close(f);
        return NULL;
    }
    schedule_heartbeat(f, MAX_HEARTBEAT);
    return f;
}

void feed_close(feed *f) {
    if (!f) return;
    nng_listener_close(f->pub_listener); // these remove the socket files, so they go before the lock
    nng_listener_close(f->rep_listener);
    endpoint_close(f->pub, f->rep, NULL, NULL);
    waker_close(&f->wake);
    close(f->relisten_fifo);
    close(f->lock);
    close(f->folder);
    backlog_free(&f->kept);
    buffer_free(&f->initial_snapshot);
    buffer_free(&f->frame);
    buffer_free(&f->reply);
    free(f);
}

int feed_fd(const feed *f) { return f->wake.fd; }
uint64_t feed_epoch(const feed *f) { return f->epoch; }
size_t feed_kept_bytes(const feed *f) { return backlog_bytes_after(&f->kept, f->kept.dropped); }

void feed_count_refused(feed *f, const char *reason) {
    f->refused++;
    log_line("refused bus message %llu: %s", (unsigned long long)f->refused, reason);
}

void feed_keep_initial_snapshot(feed *f) { f->desc.snapshot(f->desc.user, &f->initial_snapshot); }

void feed_publish(feed *f, span item) { backlog_add(&f->kept, item); }

static feed_batch batch_after(const feed *f, uint64_t *position, size_t limit) {
    feed_batch batch = {.epoch = f->epoch, .first = *position + 1};
    batch.items = backlog_take(&f->kept, position, limit);
    return batch;
}

static void send_batch(feed *f) {
    feed_batch batch = batch_after(f, &f->sent, BATCH_BYTES);
    endpoint_send(f->pub, feed_batch_schema(), &batch, &f->frame, NNG_FLAG_NONBLOCK);
}

static void forget_exited_readers(feed *f) {
    for (size_t i = 0; i < MAX_ACKING_READERS; i++) {
        acking_reader *r = &f->acking_readers[i];
        if (r->pid && kill((pid_t)r->pid, 0) != 0) r->pid = 0;
    }
}

// The last item that every acking reader has acknowledged, leaving out those too far behind to catch up.
static uint64_t acked_by_all(const feed *f) {
    uint64_t acked = f->kept.head;
    for (size_t i = 0; i < MAX_ACKING_READERS; i++) {
        const acking_reader *r = &f->acking_readers[i];
        if (r->pid && r->acked >= f->kept.dropped && r->acked < acked) acked = r->acked;
    }
    return acked;
}

static void trim_backlog(feed *f) {
    if (!f->desc.snapshot || feed_kept_bytes(f) <= KEPT_BYTES) return;
    forget_exited_readers(f);
    uint64_t acked = acked_by_all(f);
    uint64_t drop = f->kept.dropped;
    while (backlog_bytes_after(&f->kept, drop) > (drop < acked ? KEPT_BYTES : KEPT_UNACKED_BYTES)) drop++;
    backlog_drop_through(&f->kept, drop);
    if (drop) buffer_free(&f->initial_snapshot);
}

void feed_flush(feed *f) {
    if (f->sent == f->kept.head) return;
    while (f->sent < f->kept.head) send_batch(f);
    schedule_heartbeat(f, MIN_HEARTBEAT);
    trim_backlog(f);
}

static void record_ack(feed *f, uint32_t pid, uint64_t acked) {
    if (!f->desc.snapshot) {
        backlog_drop_through(&f->kept, acked);
        return;
    }
    forget_exited_readers(f);
    acking_reader *slot = NULL; // this reader's, or else the first free one
    for (size_t i = 0; i < MAX_ACKING_READERS; i++) {
        acking_reader *r = &f->acking_readers[i];
        if (r->pid == pid || (!r->pid && !slot)) slot = r;
    }
    if (slot) *slot = (acking_reader){.pid = pid, .acked = acked};
}

static void answer_ask(feed *f, const feed_ask *ask) {
    f->reply.size = 0;
    if (ask->call.size) f->desc.on_call(f->desc.user, ask->call, &f->reply);
    feed_flush(f);

    uint32_t acking_pid = ask->keeper;
    uint64_t position = ask->position;
    feed_answer answer = {.head = f->kept.head, .reply = buffer_span(&f->reply)};
    answer.restart = ask->epoch != f->epoch || position < f->kept.dropped || position > f->kept.head;
    buffer snapshot = {0};
    if (answer.restart && acking_pid && ask->epoch && f->initial_snapshot.size) {
        position = 0;
        answer.snapshot = buffer_span(&f->initial_snapshot);
    } else if (answer.restart) {
        position = f->desc.snapshot ? f->kept.head : f->kept.dropped;
        if (f->desc.snapshot) f->desc.snapshot(f->desc.user, &snapshot);
        answer.snapshot = buffer_span(&snapshot);
    }
    uint64_t acked = answer.restart || ask->confirmed > position ? position : ask->confirmed;
    if (acking_pid) record_ack(f, acking_pid, acked);
    answer.batch = batch_after(f, &position, ANSWER_BYTES);
    endpoint_send(f->rep, feed_answer_schema(), &answer, &f->frame, 0);
    buffer_free(&snapshot);
}

static void handle_ask(feed *f, nng_msg *received) {
    feed_ask ask;
    failure why;
    if (record_unpack(endpoint_bytes(received), feed_ask_schema(), &ask, NULL, &why)) {
        answer_ask(f, &ask);
    } else {
        feed_count_refused(f, why.text);
        endpoint_send(f->rep, feed_answer_schema(), &(feed_answer){0}, &f->frame, 0);
    }
    explicit_bzero(nng_msg_body(received), nng_msg_len(received)); // a call may hold a password
    nng_msg_free(received);
}

void feed_pump(feed *f) {
    for (int i = 0; i < ASKS_PER_PUMP; i++) {
        nng_msg *received = endpoint_receive(f->rep);
        if (!received) break;
        handle_ask(f, received);
    }
#if OLD_NNG
    relisten_if_asked(f);
#endif
    waker_clear(&f->wake);
    if (clock_now() >= f->heartbeat_at) {
        send_batch(f); // empty, unless items are waiting for a flush
        schedule_heartbeat(f, 4 * f->heartbeat_interval);
    }
    waker_set_alarm(&f->wake, f->heartbeat_at);
}
