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
    KEPT_BYTES = 2 << 20,             // with a snapshot to fall back on
    KEPT_FOR_KEEPER_BYTES = 64 << 20, // the same, while a reader that confirms is behind
    QUEUED_BATCHES = 64,
    ASKS_PER_PUMP = 32,
    KEEPERS = 16,
};
static const seconds FIRST_REPEAT = 0.02, SLOWEST_REPEAT = 1, RELISTEN_PAUSE = 1;

typedef struct {
    uint32_t pid;
    uint64_t confirmed;
} keeper;

struct feed {
    feed_desc desc;
    int folder, lock, nudge;
    waker wake;
    nng_socket pub, rep;
    nng_listener pub_listener, rep_listener;
    seconds listened_at;

    uint64_t epoch, sent, refused;
    backlog kept;
    keeper keepers[KEEPERS];
    seconds repeat_at, repeat_pause;
    buffer opening; // the snapshot before the first item, for as long as that item is kept
    buffer frame, reply;
};

static bool listen_on(feed *f, nng_socket socket, nng_listener *listener, const char *kind, failure *why) {
    nng_listener_close(*listener);
    int status = nng_listen(socket, endpoint_url(f->folder, f->desc.name, kind).text, listener, 0);
    return !status || failed(why, "%s cannot listen on the bus: %s", f->desc.name, nng_strerror(status));
}

static bool listen_afresh(feed *f, failure *why) {
    f->listened_at = clock_now();
    return listen_on(f, f->pub, &f->pub_listener, "pub", why) &&
           listen_on(f, f->rep, &f->rep_listener, "rep", why);
}

static bool open_nudge(feed *f, failure *why) {
    file_path name = path_format("%s.nudge", f->desc.name);
    unlinkat(f->folder, name.text, 0);
    if (mkfifoat(f->folder, name.text, 0600) == 0)
        f->nudge = endpoint_open_file(f->folder, f->desc.name, "nudge", O_RDWR);
    if (f->nudge < 0) return failed(why, "cannot make %s: %s", name.text, strerror(errno));
    waker_watch(&f->wake, f->nudge);
    return true;
}

static void repeat_head_in(feed *f, seconds pause) {
    f->repeat_pause = fmin(pause, SLOWEST_REPEAT);
    f->repeat_at = clock_now() + f->repeat_pause;
    waker_set_alarm(&f->wake, f->repeat_at);
}

feed *feed_open(const feed_desc *desc, failure *why) {
    feed *f = memory_allocate(1, sizeof *f);
    *f = (feed){.desc = *desc, .epoch = random_seed(), .folder = -1, .lock = -1, .nudge = -1};
    if (!waker_open(&f->wake, why) || (f->folder = endpoint_open_folder(why)) < 0 ||
        (f->lock = endpoint_lock(f->folder, desc->name, why)) < 0 || !open_nudge(f, why) ||
        !endpoint_open(&f->pub, nng_pub0_open, NULL, why) ||
        !endpoint_open(&f->rep, nng_rep0_open, &f->wake, why)) {
        feed_close(f);
        return NULL;
    }
    nng_socket_set_int(f->pub, NNG_OPT_SENDBUF, QUEUED_BATCHES);
    nng_socket_set_ms(f->rep, NNG_OPT_SENDTIMEO,
                      20); // waits only while the reader's last answer is still going out
    if (!listen_afresh(f, why)) {
        feed_close(f);
        return NULL;
    }
    repeat_head_in(f, SLOWEST_REPEAT);
    return f;
}

void feed_close(feed *f) {
    if (!f) return;
    nng_listener_close(f->pub_listener); // these remove the socket files, so they go before the lock
    nng_listener_close(f->rep_listener);
    endpoint_close(f->pub, f->rep, NULL, NULL);
    waker_close(&f->wake);
    close(f->nudge);
    close(f->lock);
    close(f->folder);
    backlog_free(&f->kept);
    buffer_free(&f->opening);
    buffer_free(&f->frame);
    buffer_free(&f->reply);
    free(f);
}

int feed_fd(const feed *f) { return f->wake.fd; }
uint64_t feed_epoch(const feed *f) { return f->epoch; }
size_t feed_kept_bytes(const feed *f) { return backlog_bytes_after(&f->kept, f->kept.dropped); }

void feed_count_refused(feed *f, const char *reason) {
    log_line("refused bus message %llu: %s", (unsigned long long)++f->refused, reason);
}

void feed_keep_opening(feed *f) { f->desc.snapshot(f->desc.user, &f->opening); }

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

// The last item that no living keeper still needs.
static uint64_t released_by_keepers(feed *f) {
    uint64_t released = f->kept.head;
    for (keeper *k = f->keepers; k < f->keepers + KEEPERS; k++) {
        if (k->pid && kill((pid_t)k->pid, 0) != 0) k->pid = 0;
        if (k->pid && k->confirmed >= f->kept.dropped && k->confirmed < released) released = k->confirmed;
    }
    return released;
}

static void trim(feed *f) {
    if (!f->desc.snapshot || feed_kept_bytes(f) <= KEPT_BYTES) return;
    uint64_t released = released_by_keepers(f), drop = f->kept.dropped;
    while (backlog_bytes_after(&f->kept, drop) > (drop < released ? KEPT_BYTES : KEPT_FOR_KEEPER_BYTES))
        drop++;
    backlog_drop_through(&f->kept, drop);
    if (drop) buffer_free(&f->opening);
}

void feed_flush(feed *f) {
    if (f->sent == f->kept.head) return;
    while (f->sent < f->kept.head) send_batch(f);
    repeat_head_in(f, FIRST_REPEAT);
    trim(f);
}

static void note_confirmed(feed *f, uint32_t pid, uint64_t confirmed) {
    if (!f->desc.snapshot) {
        backlog_drop_through(&f->kept, confirmed);
        return;
    }
    released_by_keepers(f);
    keeper *slot = NULL;
    for (keeper *k = f->keepers; k < f->keepers + KEEPERS; k++)
        if (k->pid == pid || (!k->pid && !slot)) slot = k;
    if (slot) *slot = (keeper){pid, confirmed};
}

static void answer_ask(feed *f, const feed_ask *ask) {
    f->reply.size = 0;
    if (ask->call.size) f->desc.on_call(f->desc.user, ask->call, &f->reply);
    feed_flush(f);

    uint64_t position = ask->position;
    feed_answer answer = {.head = f->kept.head, .reply = buffer_span(&f->reply)};
    answer.restart = ask->epoch != f->epoch || position < f->kept.dropped || position > f->kept.head;
    buffer snapshot = {0};
    if (answer.restart && ask->keeper && ask->epoch && f->opening.size) {
        position = 0;
        answer.snapshot = buffer_span(&f->opening);
    } else if (answer.restart) {
        position = f->desc.snapshot ? f->kept.head : f->kept.dropped;
        if (f->desc.snapshot) f->desc.snapshot(f->desc.user, &snapshot);
        answer.snapshot = buffer_span(&snapshot);
    }
    if (ask->keeper)
        note_confirmed(f, ask->keeper,
                       answer.restart || ask->confirmed > position ? position : ask->confirmed);
    answer.batch = batch_after(f, &position, ANSWER_BYTES);
    endpoint_send(f->rep, feed_answer_schema(), &answer, &f->frame, 0);
    buffer_free(&snapshot);
}

static void take_ask(feed *f, nng_msg *received) {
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

// nng 1.5 stops accepting for good once a peer has vanished during its handshake.
static void take_nudges(feed *f) {
    char nudges[64];
    failure why;
    if (read(f->nudge, nudges, sizeof nudges) <= 0 || clock_now() < f->listened_at + RELISTEN_PAUSE) return;
    log_line("a reader could not connect; listening afresh");
    if (!listen_afresh(f, &why)) log_line("%s", why.text);
}

void feed_pump(feed *f) {
    nng_msg *received;
    for (int i = 0; i < ASKS_PER_PUMP && (received = endpoint_receive(f->rep)); i++) take_ask(f, received);
    take_nudges(f);
    waker_clear(&f->wake);
    if (clock_now() >= f->repeat_at) {
        send_batch(f);
        repeat_head_in(f, 4 * f->repeat_pause);
    }
    waker_set_alarm(&f->wake, f->repeat_at);
}
