// Sending and resending, as both ends of the channel do it.
#include "proto/ace/channel_core.h"

// The retail client's fragment ids, less the message number. ACE does not read them.
#define CLIENT_FRAGMENT_ID 0x03000000u

void channel_clear_waiting(channel *c) {
    EACH (queued_message, m, c->waiting) buffer_free(&m->payload);
    c->waiting.count = 0;
}

bool channel_admit(channel *c, const datagram *d) {
    if (!reassembly_wants(&c->in, d->sequence)) return false;
    if (!(d->flags & FLAG_ENCRYPTED_CHECKSUM)) return true;
    return isaac_accept_key(&c->peer_keys, d->key);
}

void channel_split(channel *c, uint16_t queue, span payload, buffer *others, buffer *last) {
    fragment f = {.number = c->next_number, .queue = queue, .data = {payload.data, FRAGMENT_DATA}};
    c->next_number++;
    f.id = c->desc.role == SIDE_SERVER ? SERVER_FRAGMENT_ID : CLIENT_FRAGMENT_ID + f.number;
    f.count = payload.size ? (uint16_t)((payload.size + FRAGMENT_DATA - 1) / FRAGMENT_DATA) : 1;
    for (; f.index + 1 < f.count; f.index++) {
        fragment_write(others, &f);
        f.data.data += FRAGMENT_DATA;
    }
    f.data.size = payload.size - (size_t)f.index * FRAGMENT_DATA;
    fragment_write(last, &f);
}

static void transmit(channel *c, const datagram *d) {
    datagram_write(&c->scratch, d);
    c->desc.transmit(c->desc.user, buffer_span(&c->scratch));
}

static void fill_header(const channel *c, datagram *d, seconds now) {
    bool server = c->desc.role == SIDE_SERVER;
    d->id = server ? SERVER_ID : (uint16_t)c->desc.handshake.client_id;
    d->time = (uint16_t)(uint64_t)(now - c->started + (server ? c->desc.handshake.server_time : 0));
    d->iteration = 1;
}

void channel_transmit(channel *c, datagram d, seconds now) {
    fill_header(c, &d, now);
    transmit(c, &d);
}

void channel_transmit_numbered(channel *c, datagram d, seconds now) {
    fill_header(c, &d, now);
    c->last_sequence = c->last_sequence ? c->last_sequence + 1 : FIRST_SEQUENCE;
    d.sequence = c->last_sequence;
    if (d.flags & FLAG_ENCRYPTED_CHECKSUM) d.key = isaac_next_key(&c->own_keys);
    if (d.fragments.size) d.flags |= FLAG_BLOB_FRAGMENTS;

    span *body = d.flags & FLAG_REJECT_RETRANSMIT ? &d.rejects : &d.fragments;
    kept_packet *kept = memory_resize(NULL, 1, sizeof *kept + body->size);
    if (body->size) memcpy(kept->bytes, body->data, body->size);
    body->data = kept->bytes;
    kept->d = d;
    kept->sent_at = now;
    vector_push(&c->kept, kept);
    transmit(c, &d);
}

bool channel_resend(channel *c, uint32_t sequence) {
    if (!c->kept.count) return false;
    uint32_t index = sequence - c->kept.items[0]->d.sequence;
    if (index >= c->kept.count) return false;
    c->kept.items[index]->d.flags |= FLAG_RETRANSMISSION;
    transmit(c, &c->kept.items[index]->d);
    return true;
}

void channel_forget_below(channel *c, uint32_t sequence) {
    size_t count = 0;
    for (; count < c->kept.count && c->kept.items[count]->d.sequence < sequence; count++)
        free(c->kept.items[count]);
    vector_remove(&c->kept, 0, count);
}

// ACE honours a request only if its checksum is plain.
void channel_nak(channel *c, uint32_t highest, seconds now) {
    uint32_t missing[NAK_LIMIT];
    size_t count = reassembly_missing(&c->in, highest, missing);
    span list = {(const uint8_t *)missing, count * sizeof *missing};
    channel_transmit(
        c, (datagram){.sequence = c->last_sequence, .flags = FLAG_REQUEST_RETRANSMIT, .naks = list}, now);
}

size_t channel_first_in_flight(const channel *c) {
    if (!c->kept.count || c->arrived < c->kept.items[0]->d.sequence) return 0;
    return c->arrived - c->kept.items[0]->d.sequence + 1;
}

bool channel_all_arrived(const channel *c) {
    for (size_t i = channel_first_in_flight(c); i < c->kept.count; i++)
        if (c->kept.items[i]->d.fragments.size) return false;
    return !c->waiting.count && !c->unsent.size;
}
