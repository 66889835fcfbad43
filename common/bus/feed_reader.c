// The reading end of a feed.
#include <stdlib.h>
#include <unistd.h>
#include <utlist.h>

#include "common/base/log.h"
#include "common/bus/dialers.h"
#include "common/bus/feed.h"
#include "proto/bus/messages.h"
#include "proto/bus/packing.h"

enum { BATCHES_PER_PUMP = 16, ACK_EVERY_BYTES = 128 << 10 };
static const seconds SILENCE_TIMEOUT = 3.5, ANSWER_TIMEOUT = 3, SEND_RETRY = 0.001;

typedef struct call {
    struct call *prev, *next;
    size_t size;
    uint8_t bytes[];
} call;

struct feed_reader {
    feed_reader_desc desc; // its epoch and position are kept current
    waker wake;
    dialers link;
    unsigned connects, disconnects; // the link's counts, as last seen
    bool attached;                  // the present publisher has answered
    seconds received_at;            // the last frame on either socket
    seconds published_at;           // the last frame on the subscription, or when that connected

    uint64_t newest_epoch, newest_next; // the epoch last heard of, and the number after its latest item
    bool must_ask;
    seconds asked_at; // 0 when no ask awaits its answer

    call *calls;
    size_t call_count;
    bool calling;        // the ask that awaits its answer carries the first call
    bool reply_held;     // that call's reply has come, and waits for the items published before it
    uint64_t held_until; // the last of those items
    buffer held_reply;

    bool acking;
    uint64_t acked, ack_sent; // the last item acknowledged: by our user, and to the publisher
    size_t bytes_since_ack;   // received since an acknowledgement was last sent
    buffer frame;
};

feed_reader *feed_reader_open(const feed_reader_desc *desc, failure *why) {
    feed_reader *r = memory_allocate(1, sizeof *r);
    r->desc = *desc;
    r->link.folder = -1;
    bool opened = waker_open(&r->wake, why);
    if (opened) opened = dialers_open(&r->link, desc->name, &r->wake, why);
    if (opened) {
        waker_wake(&r->wake);
        return r;
    }
    feed_reader_close(r);
    return NULL;
}

static void drop_first_call(feed_reader *r) {
    call *first = r->calls;
    DL_DELETE(r->calls, first);
    explicit_bzero(first->bytes, first->size); // it may hold a password
    free(first);
    r->call_count--;
    r->calling = false;
    r->reply_held = false;
}

void feed_reader_drop_calls(feed_reader *r) {
    while (r->calls) drop_first_call(r);
}

static void release(void *user) {
    feed_reader *r = user;
    waker_close(&r->wake);
    free(r);
}

void feed_reader_close(feed_reader *r) {
    if (!r) return;
    feed_reader_drop_calls(r);
    buffer_free(&r->held_reply);
    buffer_free(&r->frame);
    dialers_close(&r->link, release, r);
}

int feed_reader_fd(const feed_reader *r) { return r->wake.fd; }
size_t feed_reader_calls_waiting(const feed_reader *r) { return r->call_count; }
uint64_t feed_reader_epoch(const feed_reader *r) { return r->desc.epoch; }
uint64_t feed_reader_position(const feed_reader *r) { return r->desc.position; }
bool feed_reader_connected(const feed_reader *r) {
    return r->attached && clock_now() < r->received_at + SILENCE_TIMEOUT;
}

static void ask_if_due(feed_reader *r) {
    bool call_due = r->calls && !r->reply_held;
    if (r->asked_at != 0 || r->link.req.pipes <= 0 || !(r->must_ask || call_due)) return;
    feed_ask ask = {.epoch = r->desc.epoch,
                    .position = r->desc.position,
                    .keeper = r->acking ? (uint32_t)getpid() : 0,
                    .confirmed = r->acked,
                    .call = call_due ? (span){r->calls->bytes, r->calls->size} : (span){0}};
    bool sent = endpoint_send(r->link.req.socket, feed_ask_schema(), &ask, &r->frame, NNG_FLAG_NONBLOCK);
    if (r->frame.data) explicit_bzero(r->frame.data, r->frame.size);
    waker_set_alarm(&r->wake, clock_now() + (sent ? ANSWER_TIMEOUT : SEND_RETRY));
    if (!sent) return;
    r->asked_at = clock_now();
    r->calling = call_due;
    r->must_ask = false;
    r->ack_sent = r->acked;
    r->bytes_since_ack = 0;
}

void feed_reader_call(feed_reader *r, span bytes) {
    call *queued = memory_allocate(1, sizeof *queued + bytes.size);
    queued->size = bytes.size;
    memcpy(queued->bytes, bytes.data, bytes.size);
    DL_APPEND(r->calls, queued);
    r->call_count++;
    ask_if_due(r);
}

// An acknowledgement goes with the next ask. It gets one of its own after many bytes, or when the feed is
// idle.
void feed_reader_confirm(feed_reader *r) {
    r->acking = true;
    r->acked = r->desc.position;
    if (r->bytes_since_ack >= ACK_EVERY_BYTES) r->must_ask = true;
    ask_if_due(r);
}

static void handle_batch(feed_reader *r, const feed_batch *batch) {
    r->received_at = clock_now();
    bool in_sequence = batch->epoch == r->desc.epoch && batch->first <= r->desc.position + 1;
    uint64_t number = batch->first;
    span item;
    for (reader in = reader_of(batch->items.data, batch->items.size); unpack_bytes(&in, &item); number++) {
        if (!in_sequence || number <= r->desc.position) continue;
        r->desc.position = number;
        r->bytes_since_ack += item.size;
        r->desc.on_item(r->desc.user, number, item);
    }
    if (batch->epoch != r->newest_epoch || number > r->newest_next) {
        r->newest_epoch = batch->epoch;
        r->newest_next = number;
    }
    if (!in_sequence && r->asked_at == 0) r->must_ask = true;
    if (!batch->items.size && r->acked != r->ack_sent) r->must_ask = true;
}

static void handle_answer(feed_reader *r, const feed_answer *answer) {
    r->asked_at = 0;
    r->attached = true;
    if (answer->restart) {
        r->desc.epoch = answer->batch.epoch;
        r->desc.position = answer->batch.first - 1;
        r->acked = r->desc.position;
        r->ack_sent = r->desc.position;
        r->held_until = 0;
        r->desc.on_restart(r->desc.user, r->desc.epoch, answer->snapshot);
    }
    if (r->calling) {
        r->calling = false;
        r->reply_held = true;
        r->held_until = answer->head;
        r->held_reply.size = 0;
        buffer_add(&r->held_reply, answer->reply.data, answer->reply.size);
    }
    handle_batch(r, &answer->batch);
    if (r->desc.position < answer->head || r->desc.position + 1 < r->newest_next) r->must_ask = true;
}

static bool receive(feed_reader *r, const dialed_socket *from) {
    nng_msg *received = endpoint_receive(from->socket);
    if (!received) return false;
    failure why;
    feed_answer answer;
    bool is_answer = from == &r->link.req;
    const schema *type = is_answer ? feed_answer_schema() : feed_batch_schema();
    void *frame = is_answer ? (void *)&answer : &answer.batch;
    if (!record_unpack(endpoint_bytes(received), type, frame, NULL, &why))
        log_line("ignored a frame from %s: %s", r->desc.name, why.text);
    else if (is_answer)
        handle_answer(r, &answer);
    else
        handle_batch(r, &answer.batch);
    if (!is_answer) r->published_at = r->received_at;
    nng_msg_free(received);
    return true;
}

static void check_connections(feed_reader *r, seconds now) {
    unsigned connects = r->link.sub.connects + r->link.req.connects;
    unsigned disconnects = r->link.req.disconnects;
    if (disconnects != r->disconnects) r->attached = false;
    if (disconnects != r->disconnects || (r->asked_at != 0 && now >= r->asked_at + ANSWER_TIMEOUT)) {
        r->asked_at = 0;
        r->calling = false;
        r->must_ask = true;
    }
    // Items published before the subscription connected have to be asked for.
    if (connects != r->connects) {
        r->must_ask = true;
        r->published_at = now;
    }
    r->connects = connects;
    r->disconnects = disconnects;
}

// Usually one batch comes alone. This finds that out in one system call, and the alarms that are set stand.
static bool has_nothing_else_to_do(const feed_reader *r) {
    bool in_step = !r->must_ask && !r->reply_held && r->link.reconnect_at == NEVER;
    return in_step && !waker_wait_for(r->wake.fd, 0);
}

void feed_reader_pump(feed_reader *r) {
    for (int i = 0; i < BATCHES_PER_PUMP; i++) {
        if (!receive(r, &r->link.sub)) break;
        if (has_nothing_else_to_do(r)) return;
    }
    receive(r, &r->link.req);
    if (r->reply_held && r->desc.position >= r->held_until) {
        drop_first_call(r);
        if (r->desc.on_reply) r->desc.on_reply(r->desc.user, buffer_span(&r->held_reply));
    }

    waker_clear(&r->wake);
    seconds now = clock_now();
    check_connections(r, now);
    ask_if_due(r);
    bool receiving = r->attached && now < r->published_at + SILENCE_TIMEOUT;
    seconds reconnect_at = dialers_reconnect_if_due(&r->link, receiving, now);
    waker_set_alarm(&r->wake, reconnect_at);
    if (r->asked_at != 0) waker_set_alarm(&r->wake, r->asked_at + ANSWER_TIMEOUT);
    if (now < r->published_at + SILENCE_TIMEOUT) waker_set_alarm(&r->wake, r->published_at + SILENCE_TIMEOUT);
    if (feed_reader_connected(r)) waker_set_alarm(&r->wake, r->received_at + SILENCE_TIMEOUT);
}
