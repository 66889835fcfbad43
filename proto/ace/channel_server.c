// The server's end of the channel. It copies ACE's quirks, so that a client that works here works on ACE.
#include "proto/ace/channel_ends.h"

static const seconds ACK_EVERY = 2, TIME_SYNC_EVERY = 20, NAK_EVERY = 1, KEEP_FOR = 120;
static const seconds HANDSHAKE_TIMEOUT = 15, SESSION_TIMEOUT = 60;

enum { GAP_LIMIT = 256, NAK_LAG = 2 };

static void start(channel *c, seconds now) { c->server = (server_end){.next_ack = now + ACK_EVERY}; }

static void answer_nak(channel *c, span wanted, seconds now) {
    buffer gone = {0};
    for (reader r = reader_of(wanted.data, wanted.size); reader_left(&r);) {
        uint32_t sequence = reader_u32(&r);
        if (!channel_resend(c, sequence)) buffer_add_u32(&gone, sequence);
    }
    if (gone.size)
        channel_transmit_numbered(
            c, (datagram){.flags = FLAG_REJECT_RETRANSMIT, .rejects = buffer_span(&gone)}, now);
    buffer_free(&gone);
}

static void ask_for_gap(channel *c, uint32_t sequence, seconds now) {
    if (sequence < c->in.next_packet + NAK_LAG || now < c->server.next_nak) return;
    if (sequence - c->in.next_packet > GAP_LIMIT) {
        c->status = CHANNEL_LOST;
        return;
    }
    channel_nak(c, sequence - 1, now);
    c->server.next_nak = now + NAK_EVERY;
}

// A bare ack that comes early takes the place of the packet whose sequence it repeats. That packet then
// spends its key and is thrown away, and no resend of it is accepted.
static void take_packet(channel *c, const datagram *d) {
    bool early = d->sequence > c->in.next_packet;
    if (d->flags == FLAG_ACK_SEQUENCE && early && reassembly_wants(&c->in, d->sequence))
        c->server.early_ack = d->sequence;
    if (!(d->flags & FLAG_ENCRYPTED_CHECKSUM) || (early && d->sequence == c->server.early_ack)) return;

    if (d->flags & FLAG_ECHO_REQUEST && d->sequence > c->server.echo_sequence) {
        c->server.echo_sequence = d->sequence;
        c->server.echo = d->echo;
    }
    reassembly_put(&c->in, d->sequence, d->fragments, (arrival){0});
}

static bool receive(channel *c, const datagram *d, seconds now) {
    if (d->flags & FLAG_ECHO_RESPONSE) return false;
    if (d->flags & FLAG_ENCRYPTED_CHECKSUM && !channel_admit(c, d)) return false;
    if (d->flags & FLAG_REQUEST_RETRANSMIT && !(d->flags & FLAG_ENCRYPTED_CHECKSUM)) {
        answer_nak(c, d->naks, now);
    } else if (d->flags & FLAG_DISCONNECT) {
        c->status = CHANNEL_CLOSED;
    } else {
        c->last_heard = now;
        if (d->flags & FLAG_ACK_SEQUENCE) channel_forget_below(c, d->ack);
        take_packet(c, d);
        ask_for_gap(c, d->sequence, now);
    }
    return true;
}

static void transmit_options(channel *c, seconds now) {
    server_end *e = &c->server;
    double time = c->desc.handshake.server_time + now - c->started;
    datagram d = {.sequence = c->last_sequence,
                  .ack = c->in.next_packet - 1,
                  .time_sync = time,
                  .echo = e->echo,
                  .echo_lag = (float)time - e->echo};
    if (now >= e->next_ack) {
        d.flags |= FLAG_ACK_SEQUENCE;
        e->next_ack = now + ACK_EVERY;
    }
    if (c->established && now >= e->next_time_sync) {
        d.flags |= FLAG_ENCRYPTED_CHECKSUM | FLAG_TIME_SYNC;
        e->next_time_sync = now + TIME_SYNC_EVERY;
    }
    if (e->echo_sequence && (c->desc.echoes_on_arrival || e->echo_sequence < c->in.next_packet)) {
        d.flags |= FLAG_ENCRYPTED_CHECKSUM | FLAG_ECHO_RESPONSE;
        e->echo_sequence = 0;
    }
    if (d.flags & FLAG_ENCRYPTED_CHECKSUM)
        channel_transmit_numbered(c, d, now);
    else if (d.flags)
        channel_transmit(c, d, now);
}

// ACE counts a last fragment as its size modulo 448, so a full one seems to need no room.
static size_t size_as_ace_counts(const fragment *f) {
    return FRAGMENT_HEADER + (f->index + 1 == f->count ? f->data.size % FRAGMENT_DATA : f->data.size);
}

static void transmit_fragments(channel *c, buffer *fragments, seconds now) {
    for (reader r = reader_of(fragments->data, fragments->size); reader_left(&r);) {
        size_t start = r.at, used = 0;
        reader ahead = r;
        for (fragment f; fragment_read(&ahead, &f);) {
            used += size_as_ace_counts(&f);
            if (used > DATAGRAM_BODY) break;
            r = ahead;
        }
        span run = {r.start + start, r.at - start};
        channel_transmit_numbered(c, (datagram){.flags = FLAG_ENCRYPTED_CHECKSUM, .fragments = run}, now);
    }
    fragments->size = 0;
}

// Sends one queue's messages, the last fragments first. Returns the next queue in use, or UINT32_MAX.
static uint32_t transmit_queue(channel *c, uint32_t wanted, seconds now) {
    uint32_t next = UINT32_MAX;
    buffer others = {0};
    EACH (const queued_message, m, c->waiting) {
        if (m->queue == wanted) channel_split(c, m->queue, buffer_span(&m->payload), &others, &c->unsent);
        if (m->queue > wanted && m->queue < next) next = m->queue;
    }
    transmit_fragments(c, &c->unsent, now);
    transmit_fragments(c, &others, now);
    buffer_free(&others);
    return next;
}

static seconds timeout_of(const channel *c) {
    return c->last_heard + (c->established ? SESSION_TIMEOUT : HANDSHAKE_TIMEOUT);
}

static void flush(channel *c, seconds now) {
    if (now >= timeout_of(c)) {
        c->status = CHANNEL_SILENT;
        return;
    }
    while (c->kept.count && now - c->kept.items[0]->sent_at > KEEP_FOR)
        channel_forget_below(c, c->kept.items[0]->d.sequence + 1);
    transmit_options(c, now);
    for (uint32_t queue = 0; queue != UINT32_MAX;) queue = transmit_queue(c, queue, now);
    channel_clear_waiting(c);
}

static seconds deadline(const channel *c) {
    seconds soonest = fmin(c->server.next_ack, timeout_of(c));
    return c->established ? fmin(soonest, c->server.next_time_sync) : soonest;
}

const channel_end server_channel_end = {
    .start = start, .receive = receive, .flush = flush, .deadline = deadline};
