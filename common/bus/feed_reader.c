// The reading end of a feed.
#include <stdlib.h>
#include <unistd.h>
#include <utlist.h>

#include "common/base/log.h"
#include "common/bus/dialers.h"
#include "common/bus/feed.h"
#include "proto/bus/messages.h"
#include "proto/bus/packing.h"

enum { BATCHES_PER_PUMP = 16, CONFIRM_BYTES = 128 << 10 };
static const seconds SILENCE = 3.5, ASK_AGAIN = 3, SEND_AGAIN = 0.001;

typedef struct call {
    struct call *prev, *next;
    size_t size;
    uint8_t bytes[];
} call;

struct feed_reader {
    feed_reader_desc desc; // its epoch and position are kept current
    waker wake;
    dialers link;
    unsigned arrivals, losses; // as last seen
    bool attached;             // the present publisher has answered
    seconds heard_at;          // on either socket
    seconds published_at;      // on the subscription, or when that was made

    feed_batch newest; // the furthest head heard of, as `first` - 1
    bool must_ask;
    seconds asked_at; // 0 when no ask is out

    call *calls;
    size_t call_count;
    bool calling; // the ask that is out carries the first call
    bool holding; // its reply has come, and waits for the items that came before it
    uint64_t held_until;
    buffer held_reply;

    bool keeper;
    uint64_t confirmed, told;
    size_t untold_bytes;
    buffer frame;
};

feed_reader *feed_reader_open(const feed_reader_desc *desc, failure *why) {
    feed_reader *r = memory_allocate(1, sizeof *r);
    r->desc = *desc;
    r->link.folder = -1;
    if (waker_open(&r->wake, why) && dialers_open(&r->link, desc->name, &r->wake, why)) {
        waker_ring(&r->wake);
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
    r->calling = r->holding = false;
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
    return r->attached && clock_now() < r->heard_at + SILENCE;
}

static void ask_if_due(feed_reader *r) {
    bool call_due = r->calls && !r->holding;
    if (r->asked_at != 0 || r->link.req.pipes <= 0 || !(r->must_ask || call_due)) return;
    feed_ask ask = {.epoch = r->desc.epoch,
                    .position = r->desc.position,
                    .keeper = r->keeper ? (uint32_t)getpid() : 0,
                    .confirmed = r->confirmed,
                    .call = call_due ? (span){r->calls->bytes, r->calls->size} : (span){0}};
    bool sent = endpoint_send(r->link.req.socket, feed_ask_schema(), &ask, &r->frame, NNG_FLAG_NONBLOCK);
    if (r->frame.data) explicit_bzero(r->frame.data, r->frame.size);
    waker_set_alarm(&r->wake, clock_now() + (sent ? ASK_AGAIN : SEND_AGAIN));
    if (!sent) return;
    r->asked_at = clock_now();
    r->calling = call_due;
    r->must_ask = false;
    r->told = r->confirmed;
    r->untold_bytes = 0;
}

void feed_reader_call(feed_reader *r, span bytes) {
    call *queued = memory_allocate(1, sizeof *queued + bytes.size);
    queued->size = bytes.size;
    memcpy(queued->bytes, bytes.data, bytes.size);
    DL_APPEND(r->calls, queued);
    r->call_count++;
    ask_if_due(r);
}

// Confirmations ride on other asks, or go once there is much to confirm or the feed is quiet.
void feed_reader_confirm(feed_reader *r) {
    r->keeper = true;
    r->confirmed = r->desc.position;
    if (r->untold_bytes >= CONFIRM_BYTES) r->must_ask = true;
    ask_if_due(r);
}

static void take_batch(feed_reader *r, const feed_batch *batch) {
    r->heard_at = clock_now();
    bool follows = batch->epoch == r->desc.epoch && batch->first <= r->desc.position + 1;
    uint64_t number = batch->first;
    span item;
    for (reader in = reader_of(batch->items.data, batch->items.size); unpack_bytes(&in, &item); number++) {
        if (!follows || number <= r->desc.position) continue;
        r->desc.position = number;
        r->untold_bytes += item.size;
        r->desc.on_item(r->desc.user, number, item);
    }
    if (batch->epoch != r->newest.epoch || number > r->newest.first)
        r->newest = (feed_batch){.epoch = batch->epoch, .first = number};
    if (!follows && r->asked_at == 0) r->must_ask = true;
    if (!batch->items.size && r->confirmed != r->told) r->must_ask = true;
}

static void take_answer(feed_reader *r, const feed_answer *answer) {
    r->asked_at = 0;
    r->attached = true;
    if (answer->restart) {
        r->desc.epoch = answer->batch.epoch;
        r->desc.position = answer->batch.first - 1;
        r->confirmed = r->told = r->desc.position;
        r->held_until = 0;
        r->desc.on_restart(r->desc.user, r->desc.epoch, answer->snapshot);
    }
    if (r->calling) {
        r->calling = false;
        r->holding = true;
        r->held_until = answer->head;
        r->held_reply.size = 0;
        buffer_add(&r->held_reply, answer->reply.data, answer->reply.size);
    }
    take_batch(r, &answer->batch);
    if (r->desc.position < answer->head || r->desc.position + 1 < r->newest.first) r->must_ask = true;
}

static bool receive(feed_reader *r, const dialed_socket *from) {
    nng_msg *received = endpoint_receive(from->socket);
    if (!received) return false;
    failure why;
    feed_answer answer;
    bool is_answer = from == &r->link.req;
    if (!record_unpack(endpoint_bytes(received), is_answer ? feed_answer_schema() : feed_batch_schema(),
                       is_answer ? (void *)&answer : &answer.batch, NULL, &why))
        log_line("ignored a frame from %s: %s", r->desc.name, why.text);
    else if (is_answer)
        take_answer(r, &answer);
    else
        take_batch(r, &answer.batch);
    if (!is_answer) r->published_at = r->heard_at;
    nng_msg_free(received);
    return true;
}

static void follow_connections(feed_reader *r, seconds now) {
    unsigned arrivals = r->link.sub.arrivals + r->link.req.arrivals, losses = r->link.req.losses;
    if (losses != r->losses) r->attached = false;
    if (losses != r->losses || (r->asked_at != 0 && now >= r->asked_at + ASK_AGAIN)) {
        r->asked_at = 0;
        r->calling = false;
        r->must_ask = true;
    }
    // Whatever was published before the subscription took hold has to be asked for.
    if (arrivals != r->arrivals) {
        r->must_ask = true;
        r->published_at = now;
    }
    r->arrivals = arrivals;
    r->losses = losses;
}

void feed_reader_pump(feed_reader *r) {
    for (int i = 0; i < BATCHES_PER_PUMP && receive(r, &r->link.sub); i++) continue;
    receive(r, &r->link.req);
    if (r->holding && r->desc.position >= r->held_until) {
        drop_first_call(r);
        if (r->desc.on_reply) r->desc.on_reply(r->desc.user, buffer_span(&r->held_reply));
    }

    waker_clear(&r->wake);
    seconds now = clock_now();
    follow_connections(r, now);
    ask_if_due(r);
    waker_set_alarm(&r->wake, dialers_mend(&r->link, r->attached && now < r->published_at + SILENCE, now));
    if (r->asked_at != 0) waker_set_alarm(&r->wake, r->asked_at + ASK_AGAIN);
    if (now < r->published_at + SILENCE) waker_set_alarm(&r->wake, r->published_at + SILENCE);
    if (feed_reader_connected(r)) waker_set_alarm(&r->wake, r->heard_at + SILENCE);
}
