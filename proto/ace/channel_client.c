// The client's end of the channel.
//
// ACE acks only every 2 s, and asks for a lost packet only once it has two later ones. But it answers an
// EchoRequest at once, and in order, so the response shows that every packet up to that one has arrived.
// Messages therefore travel with an echo, and are resent as soon as its response is overdue. Another server
// may echo a packet that came early, so a packet is kept, and resent on request, until it is acked.
//
// Acks ride on numbered packets only: a bare one that overtakes a packet stalls ACE's end permanently.
#include "proto/ace/channel_ends.h"

static const seconds KEEP_ALIVE = 2;
static const seconds FOLLOW_UP =
    0.5; // delay of the keep-alive after a message; its response reveals a lost reply
static const seconds RETRANSMIT_TIMEOUT_MIN = 0.1, RETRANSMIT_TIMEOUT_FIRST = 0.3, RETRANSMIT_TIMEOUT_MAX = 1;
static const seconds BLOCKED_LIMIT = 5; // how long a message may stay incomplete when no packet is missing
static const seconds UNHEARD_LIMIT = SILENCE_LIMIT + 10;

enum {
    FLIGHT_LIMIT = 128, // packets; ACE ends the session at a gap of 256
    RESEND_BURST = 16,
    ECHO_LIMIT = 4,   // in flight: ten that arrive together can look to ACE like a fast clock
    OPTIONS_SIZE = 8, // an ack and an echo request
};

static void start(channel *c, seconds now) {
    c->client = (client_end){.next_keep_alive = now + KEEP_ALIVE,
                             .next_resend = NEVER,
                             .retransmit_timeout = RETRANSMIT_TIMEOUT_FIRST,
                             .gap_since = NEVER,
                             .blocked_since = NEVER};
}

static uint32_t highest_known(const channel *c) {
    return c->client.announced > c->in.newest_packet ? c->client.announced : c->in.newest_packet;
}

static bool has_gap(const channel *c) { return highest_known(c) >= c->in.next_packet; }

static size_t in_flight(const channel *c) { return c->kept.count - channel_first_in_flight(c); }

static void set_arrived(channel *c, uint32_t sequence, seconds now) {
    c->arrived = sequence;
    c->client.resends = 0;
    c->client.next_resend = channel_all_arrived(c) ? NEVER : now + c->client.retransmit_timeout;
}

static void take_ack(channel *c, uint32_t sequence, seconds now) {
    if (sequence > c->last_sequence) return;
    channel_forget_below(c, sequence + 1);
    if (sequence > c->arrived) set_arrived(c, sequence, now);
}

// A request for a packet shows that it is still in flight, whatever was echoed after it.
static void take_nak(channel *c, uint32_t sequence, seconds now) {
    if (!channel_resend(c, sequence)) return;
    if (sequence <= c->arrived) set_arrived(c, sequence - 1, now);
}

static void take_echo(channel *c, const datagram *response, seconds now) {
    for (size_t i = channel_first_in_flight(c); i < c->kept.count; i++) {
        const kept_packet *kept = c->kept.items[i];
        if (!(kept->d.flags & FLAG_ECHO_REQUEST) || kept->d.echo != response->echo) continue;
        if (!((kept->d.flags | response->flags) & FLAG_RETRANSMISSION)) {
            seconds wanted = fmin(RETRANSMIT_TIMEOUT_MIN + 2 * (now - kept->sent_at), RETRANSMIT_TIMEOUT_MAX);
            c->client.retransmit_timeout += (wanted - c->client.retransmit_timeout) / 4;
        }
        set_arrived(c, kept->d.sequence, now);
        return;
    }
}

// A RejectRetransmit has a later sequence than the gap that it reports, so options are handled on arrival.
static void take_options(channel *c, const datagram *d, seconds now) {
    if (d->flags & FLAG_ACK_SEQUENCE) take_ack(c, d->ack, now);
    if (d->flags & FLAG_ECHO_RESPONSE) take_echo(c, d, now);
    for (reader r = reader_of(d->naks.data, d->naks.size); reader_left(&r);) take_nak(c, reader_u32(&r), now);
    reassembly_take_rejects(&c->in, d, (arrival){0});
}

// Keeps in `since` the time from which `stuck` has been true with no progress.
static void track_stall(seconds *since, bool stuck, bool progress, seconds now) {
    if (!stuck)
        *since = NEVER;
    else if (progress || *since == NEVER)
        *since = now;
}

static bool receive(channel *c, const datagram *d, seconds now) {
    uint32_t packet = c->in.next_packet, number = c->in.next_message, assembled = c->in.assembled;
    bool numbered = datagram_is_numbered(d);
    bool admitted = false;
    if (numbered) admitted = channel_admit(c, d);
    if (d->flags & FLAG_ENCRYPTED_CHECKSUM && !admitted) return false;
    if (admitted) reassembly_put(&c->in, d->sequence, d->fragments, (arrival){0});
    if (!numbered && d->flags & (FLAG_ACK_SEQUENCE | FLAG_REQUEST_RETRANSMIT))
        c->client.announced = d->sequence;
    take_options(c, d, now);
    c->last_heard = now;

    client_end *e = &c->client;
    track_stall(&e->gap_since, has_gap(c), packet != c->in.next_packet, now);
    track_stall(&e->blocked_since, reassembly_is_blocked(&c->in) && !has_gap(c),
                number != c->in.next_message || assembled != c->in.assembled, now);
    if (now - e->gap_since > SILENCE_LIMIT || now - e->blocked_since > BLOCKED_LIMIT)
        c->status = CHANNEL_LOST;
    return true;
}

static size_t echoes_in_flight(const channel *c) {
    size_t count = 0;
    for (size_t i = channel_first_in_flight(c); i < c->kept.count; i++)
        count += (c->kept.items[i]->d.flags & FLAG_ECHO_REQUEST) != 0;
    return count;
}

// The echo's clock runs at true speed from the start of the channel, as ACE checks; no two values are alike.
static void transmit_with_options(channel *c, span fragments, seconds now) {
    datagram d = {.flags = FLAG_ENCRYPTED_CHECKSUM | FLAG_ACK_SEQUENCE,
                  .ack = c->in.next_packet - 1,
                  .fragments = fragments};
    if (echoes_in_flight(c) < ECHO_LIMIT) {
        d.flags |= FLAG_ECHO_REQUEST;
        d.echo = fmaxf((float)(now - c->started), nextafterf(c->client.last_echo, INFINITY));
        c->client.last_echo = d.echo;
    }
    channel_transmit_numbered(c, d, now);
}

// As many whole fragments from `r` as fit in a packet.
static span take_packet_of_fragments(reader *r) {
    size_t start = r->at;
    reader ahead = *r;
    for (fragment f; fragment_read(&ahead, &f) && ahead.at - start <= DATAGRAM_BODY;) *r = ahead;
    return (span){r->start + start, r->at - start};
}

static void transmit_messages(channel *c, seconds now) {
    EACH (const queued_message, m, c->waiting)
        channel_split(c, m->queue, buffer_span(&m->payload), &c->unsent, &c->unsent);
    channel_clear_waiting(c);
    if (!c->unsent.size || in_flight(c) >= FLIGHT_LIMIT) return;

    reader r = reader_of(c->unsent.data, c->unsent.size);
    span fragments = take_packet_of_fragments(&r);
    while (fragments.size > DATAGRAM_BODY - OPTIONS_SIZE ||
           (reader_left(&r) && in_flight(c) < FLIGHT_LIMIT)) {
        channel_transmit_numbered(c, (datagram){.flags = FLAG_ENCRYPTED_CHECKSUM, .fragments = fragments},
                                  now);
        fragments = in_flight(c) < FLIGHT_LIMIT ? take_packet_of_fragments(&r) : (span){0};
    }
    transmit_with_options(c, fragments, now);
    c->unsent.size = reader_left(&r);
    memmove(c->unsent.data, c->unsent.data + r.at, c->unsent.size);
    c->client.next_keep_alive = now + FOLLOW_UP;
    c->client.next_resend = fmin(c->client.next_resend, now + c->client.retransmit_timeout);
}

static void resend_overdue(channel *c, seconds now) {
    size_t first = channel_first_in_flight(c);
    for (size_t i = first; i < c->kept.count && i < first + RESEND_BURST; i++)
        channel_resend(c, c->kept.items[i]->d.sequence);
    c->client.resends++;
    c->client.next_resend =
        now + fmin(c->client.retransmit_timeout * c->client.resends, RETRANSMIT_TIMEOUT_MAX);
}

static void flush(channel *c, seconds now) {
    client_end *e = &c->client;
    if (now >= c->last_heard + SILENCE_LIMIT)
        c->status = CHANNEL_SILENT;
    else if (c->kept.count && c->last_heard - c->kept.items[0]->sent_at > UNHEARD_LIMIT)
        c->status = CHANNEL_UNHEARD;
    if (c->status != CHANNEL_OPEN) return;

    if (has_gap(c) && now >= e->next_nak) {
        channel_nak(c, highest_known(c), now);
        e->next_nak = now + e->retransmit_timeout;
    }
    if (now >= e->next_resend) resend_overdue(c, now);
    transmit_messages(c, now);
    if (now >= e->next_keep_alive) {
        if (c->established && in_flight(c) < FLIGHT_LIMIT) transmit_with_options(c, (span){0}, now);
        e->next_keep_alive = now + KEEP_ALIVE;
    }
}

static seconds deadline(const channel *c) {
    const client_end *e = &c->client;
    seconds soonest = fmin(fmin(e->next_keep_alive, e->next_resend), c->last_heard + SILENCE_LIMIT);
    return has_gap(c) ? fmin(soonest, e->next_nak) : soonest;
}

const channel_end client_channel_end = {
    .start = start, .receive = receive, .flush = flush, .deadline = deadline};
