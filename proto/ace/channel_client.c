// The client's end of the channel.
//
// ACE acks only every 2 s, and asks for a lost packet only once it has two later ones. But it answers an
// EchoRequest at once, and in order, so the response proves that every packet up to that one has arrived.
// Messages therefore travel with an echo, and are resent as soon as its response is overdue.
//
// Acks ride on numbered packets only: a bare one that overtakes a packet wedges ACE for good.
#include "proto/ace/channel_ends.h"

static const seconds KEEP_ALIVE = 2;
static const seconds FOLLOW_UP = 0.5; // the keep-alive after a message, whose response shows up a lost reply
static const seconds PATIENCE_LEAST = 0.1, PATIENCE_FIRST = 0.3, PATIENCE_MOST = 1;
static const seconds BLOCKED_LIMIT = 5; // for a message, when no packet is lacking
static const seconds UNHEARD_LIMIT = SILENCE_LIMIT + 10;

enum {
    FLIGHT_LIMIT = 128, // packets; ACE ends the session at a gap of 256
    RESEND_BURST = 16,
    ECHO_LIMIT = 4,   // in flight: ten that arrive in a heap can look to ACE like a fast clock
    OPTIONS_SIZE = 8, // an ack and an echo request
};

static void start(channel *c, seconds now) {
    c->client = (client_end){.next_keep_alive = now + KEEP_ALIVE,
                             .next_resend = NEVER,
                             .patience = PATIENCE_FIRST,
                             .gap_since = NEVER,
                             .blocked_since = NEVER};
}

static uint32_t highest_known(const channel *c) {
    return c->client.announced > c->in.newest_packet ? c->client.announced : c->in.newest_packet;
}

static bool has_gap(const channel *c) { return highest_known(c) >= c->in.next_packet; }

static void take_ack(channel *c, uint32_t sequence, seconds now) {
    if (!kept_count(c) || sequence < kept_at(c, 0)->d.sequence || sequence > c->last_sequence) return;
    channel_forget_below(c, sequence + 1);
    c->client.resends = 0;
    c->client.next_resend = channel_all_delivered(c) ? NEVER : now + c->client.patience;
}

static void take_echo(channel *c, const datagram *response, seconds now) {
    for (size_t i = 0; i < kept_count(c); i++) {
        const kept_packet *kept = kept_at(c, i);
        if (!(kept->d.flags & FLAG_ECHO_REQUEST) || kept->d.echo != response->echo) continue;
        if (!((kept->d.flags | response->flags) & FLAG_RESENT)) {
            seconds wanted = fmin(PATIENCE_LEAST + 2 * (now - kept->sent_at), PATIENCE_MOST);
            c->client.patience += (wanted - c->client.patience) / 4;
        }
        take_ack(c, kept->d.sequence, now);
        return;
    }
}

// A rejection sits behind the gap that it reports, so it cannot wait its turn.
static void take_options(channel *c, const datagram *d, seconds now) {
    if (d->flags & FLAG_ACK) take_ack(c, d->ack, now);
    if (d->flags & FLAG_ECHO_RESPONSE) take_echo(c, d, now);
    for (reader r = reader_of(d->naks.data, d->naks.size); reader_left(&r);)
        channel_resend(c, reader_u32(&r));
    for (reader r = reader_of(d->rejects.data, d->rejects.size); reader_left(&r);) {
        uint32_t sequence = reader_u32(&r);
        if (sequence < d->sequence && inbox_wants(&c->in, sequence))
            inbox_put(&c->in, sequence, (span){0}, (arrival){0});
    }
}

// Notes since when `stuck` has held with no progress.
static void watch(seconds *since, bool stuck, bool progress, seconds now) {
    if (!stuck)
        *since = NEVER;
    else if (progress || *since == NEVER)
        *since = now;
}

static bool receive(channel *c, const datagram *d, seconds now) {
    uint32_t packet = c->in.next_packet, number = c->in.next_message, assembled = c->in.assembled;
    bool numbered = datagram_is_numbered(d), admitted = numbered && channel_admit(c, d);
    if (d->flags & FLAG_KEYED && !admitted) return false;
    if (admitted) inbox_put(&c->in, d->sequence, d->fragments, (arrival){0});
    if (!numbered && d->flags & (FLAG_ACK | FLAG_NAK)) c->client.announced = d->sequence;
    take_options(c, d, now);
    c->last_heard = now;

    client_end *e = &c->client;
    watch(&e->gap_since, has_gap(c), packet != c->in.next_packet, now);
    watch(&e->blocked_since, inbox_is_blocked(&c->in) && !has_gap(c),
          number != c->in.next_message || assembled != c->in.assembled, now);
    if (now - e->gap_since > SILENCE_LIMIT || now - e->blocked_since > BLOCKED_LIMIT)
        c->status = CHANNEL_LOST;
    return true;
}

static size_t echoes_in_flight(const channel *c) {
    size_t count = 0;
    for (size_t i = 0; i < kept_count(c); i++) count += (kept_at(c, i)->d.flags & FLAG_ECHO_REQUEST) != 0;
    return count;
}

// The echo's clock runs at true speed from the start of the channel, as ACE checks; no two values are alike.
static void transmit_with_options(channel *c, span fragments, seconds now) {
    datagram d = {.flags = FLAG_KEYED | FLAG_ACK, .ack = c->in.next_packet - 1, .fragments = fragments};
    if (echoes_in_flight(c) < ECHO_LIMIT) {
        d.flags |= FLAG_ECHO_REQUEST;
        d.echo = fmaxf((float)(now - c->started), nextafterf(c->client.last_echo, INFINITY));
        c->client.last_echo = d.echo;
    }
    channel_transmit_numbered(c, d, now);
}

// As many whole fragments from `r` as fit in a packet.
static span next_packetful(reader *r) {
    size_t start = r->at;
    reader ahead = *r;
    for (fragment f; fragment_read(&ahead, &f) && ahead.at - start <= DATAGRAM_BODY;) *r = ahead;
    return (span){r->start + start, r->at - start};
}

static void transmit_messages(channel *c, seconds now) {
    reader waiting = reader_of(c->waiting.data, c->waiting.size);
    uint16_t queue;
    for (span payload; waiting_read(&waiting, &queue, &payload);)
        channel_split(c, queue, payload, &c->unsent, &c->unsent);
    c->waiting.size = 0;
    if (!c->unsent.size || kept_count(c) >= FLIGHT_LIMIT) return;

    reader r = reader_of(c->unsent.data, c->unsent.size);
    span fragments = next_packetful(&r);
    while (fragments.size > DATAGRAM_BODY - OPTIONS_SIZE ||
           (reader_left(&r) && kept_count(c) < FLIGHT_LIMIT)) {
        channel_transmit_numbered(c, (datagram){.flags = FLAG_KEYED, .fragments = fragments}, now);
        fragments = kept_count(c) < FLIGHT_LIMIT ? next_packetful(&r) : (span){0};
    }
    transmit_with_options(c, fragments, now);
    c->unsent.size = reader_left(&r);
    memmove(c->unsent.data, c->unsent.data + r.at, c->unsent.size);
    c->client.next_keep_alive = now + FOLLOW_UP;
    c->client.next_resend = fmin(c->client.next_resend, now + c->client.patience);
}

static void resend_overdue(channel *c, seconds now) {
    for (size_t i = 0; i < kept_count(c) && i < RESEND_BURST; i++)
        channel_resend(c, kept_at(c, i)->d.sequence);
    c->client.resends++;
    c->client.next_resend = now + fmin(c->client.patience * c->client.resends, PATIENCE_MOST);
}

static void flush(channel *c, seconds now) {
    client_end *e = &c->client;
    if (now >= c->last_heard + SILENCE_LIMIT)
        c->status = CHANNEL_SILENT;
    else if (kept_count(c) && c->last_heard - kept_at(c, 0)->sent_at > UNHEARD_LIMIT)
        c->status = CHANNEL_UNHEARD;
    if (c->status != CHANNEL_OPEN) return;

    if (has_gap(c) && now >= e->next_nak) {
        channel_nak(c, highest_known(c), now);
        e->next_nak = now + e->patience;
    }
    if (now >= e->next_resend) resend_overdue(c, now);
    transmit_messages(c, now);
    if (now >= e->next_keep_alive) {
        if (c->established && kept_count(c) < FLIGHT_LIMIT) transmit_with_options(c, (span){0}, now);
        e->next_keep_alive = now + KEEP_ALIVE;
    }
}

static seconds deadline(const channel *c) {
    const client_end *e = &c->client;
    seconds soonest = fmin(fmin(e->next_keep_alive, e->next_resend), c->last_heard + SILENCE_LIMIT);
    return has_gap(c) ? fmin(soonest, e->next_nak) : soonest;
}

const channel_end client_channel_end = {start, receive, flush, deadline};
