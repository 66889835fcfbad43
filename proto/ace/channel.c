// What the two ends of the channel do alike: numbering, keying, keeping and resending.
#include <stdlib.h>

#include "common/base/memory.h"
#include "proto/ace/channel_ends.h"

enum { HELD_LIMIT = 8 << 20 }; // bytes that wait for something earlier

// The retail client's fragment ids, less the message number. ACE does not read them.
#define CLIENT_FRAGMENT_ID 0x03000000u

static void deliver(void *user, const inbox_message *m) {
    const channel *c = user;
    c->desc.deliver(c->desc.user, m->payload);
}

channel *channel_new(const channel_desc *desc, seconds now) {
    side peer = desc->role == SIDE_CLIENT ? SIDE_SERVER : SIDE_CLIENT;
    channel *c = memory_allocate(1, sizeof *c);
    c->desc = *desc;
    c->end = desc->role == SIDE_CLIENT ? &client_channel_end : &server_channel_end;
    c->started = c->last_heard = now;
    keys_init(&c->own_keys, desc->offer.seeds[desc->role]);
    keys_init(&c->peer_keys, desc->offer.seeds[peer]);
    c->in = (inbox){FIRST_SEQUENCE, first_message_number(peer), c, deliver};
    c->next_number = first_message_number(desc->role);
    c->end->start(c, now);
    return c;
}

void channel_free(channel *c) {
    if (!c) return;
    channel_forget_below(c, UINT32_MAX);
    inbox_free(&c->in);
    buffer_free(&c->waiting);
    buffer_free(&c->unsent);
    buffer_free(&c->kept);
    buffer_free(&c->scratch);
    free(c);
}

void channel_establish(channel *c, seconds now) {
    c->established = true;
    c->last_heard = now;
}

bool channel_admit(channel *c, const datagram *d) {
    return inbox_wants(&c->in, d->sequence) &&
           (!(d->flags & FLAG_KEYED) || keys_accept(&c->peer_keys, d->key));
}

bool channel_receive(channel *c, const datagram *d, seconds now) {
    if (c->status != CHANNEL_OPEN || !c->end->receive(c, d, now)) return false;
    if (c->in.held_bytes > HELD_LIMIT) c->status = CHANNEL_LOST;
    return true;
}

void channel_send(channel *c, uint16_t queue, span payload) {
    buffer_add_u16(&c->waiting, queue);
    buffer_add_u32(&c->waiting, (uint32_t)payload.size);
    buffer_add(&c->waiting, payload.data, payload.size);
}

bool waiting_read(reader *waiting, uint16_t *queue, span *payload) {
    *queue = reader_u16(waiting);
    payload->size = reader_u32(waiting);
    payload->data = reader_bytes(waiting, payload->size);
    return !waiting->bad;
}

void channel_split(channel *c, uint16_t queue, span payload, buffer *others, buffer *last) {
    fragment f = {.number = c->next_number++, .queue = queue, .data = {payload.data, FRAGMENT_DATA}};
    f.id = c->desc.role == SIDE_SERVER ? SERVER_FRAGMENT_ID : CLIENT_FRAGMENT_ID + f.number;
    f.count = payload.size ? (uint16_t)((payload.size + FRAGMENT_DATA - 1) / FRAGMENT_DATA) : 1;
    for (; f.index + 1 < f.count; f.index++, f.data.data += FRAGMENT_DATA) fragment_write(others, &f);
    f.data.size = payload.size - (size_t)f.index * FRAGMENT_DATA;
    fragment_write(last, &f);
}

static void transmit(channel *c, const datagram *d) {
    datagram_write(&c->scratch, d);
    c->desc.transmit(c->desc.user, buffer_span(&c->scratch));
}

static void fill_header(const channel *c, datagram *d, seconds now) {
    bool server = c->desc.role == SIDE_SERVER;
    d->id = server ? SERVER_ID : (uint16_t)c->desc.offer.client_id;
    d->time = (uint16_t)(uint64_t)(now - c->started + (server ? c->desc.offer.server_time : 0));
    d->iteration = 1;
}

void channel_transmit(channel *c, datagram d, seconds now) {
    fill_header(c, &d, now);
    transmit(c, &d);
}

void channel_transmit_numbered(channel *c, datagram d, seconds now) {
    fill_header(c, &d, now);
    d.sequence = c->last_sequence = c->last_sequence ? c->last_sequence + 1 : FIRST_SEQUENCE;
    if (d.flags & FLAG_KEYED) d.key = keys_take(&c->own_keys);
    if (d.fragments.size) d.flags |= FLAG_FRAGMENTS;

    span *body = d.flags & FLAG_REJECT ? &d.rejects : &d.fragments;
    kept_packet *kept = memory_resize(NULL, 1, sizeof *kept + body->size);
    if (body->size) body->data = memcpy(kept->bytes, body->data, body->size);
    kept->d = d;
    kept->sent_at = now;
    buffer_add(&c->kept, &kept, sizeof kept);
    transmit(c, &d);
}

bool channel_resend(channel *c, uint32_t sequence) {
    if (!kept_count(c)) return false;
    uint32_t index = sequence - kept_at(c, 0)->d.sequence;
    if (index >= kept_count(c)) return false;
    kept_at(c, index)->d.flags |= FLAG_RESENT;
    transmit(c, &kept_at(c, index)->d);
    return true;
}

void channel_forget_below(channel *c, uint32_t sequence) {
    size_t count = 0;
    for (; count < kept_count(c) && kept_at(c, count)->d.sequence < sequence; count++)
        free(kept_at(c, count));
    if (!count) return;
    c->kept.size -= count * sizeof(kept_packet *);
    memmove(c->kept.data, c->kept.data + count * sizeof(kept_packet *), c->kept.size);
}

// ACE honours a request only if its checksum is plain.
void channel_nak(channel *c, uint32_t highest, seconds now) {
    uint32_t missing[NAK_LIMIT];
    span list = {(const uint8_t *)missing, inbox_missing(&c->in, highest, missing) * sizeof *missing};
    channel_transmit(c, (datagram){.sequence = c->last_sequence, .flags = FLAG_NAK, .naks = list}, now);
}

void channel_flush(channel *c, seconds now) {
    if (c->status == CHANNEL_OPEN) c->end->flush(c, now);
}

seconds channel_deadline(const channel *c) { return c->status == CHANNEL_OPEN ? c->end->deadline(c) : NEVER; }

channel_status channel_status_of(const channel *c) { return c->status; }

bool channel_all_delivered(const channel *c) {
    for (size_t i = 0; i < kept_count(c); i++)
        if (kept_at(c, i)->d.fragments.size) return false;
    return !c->waiting.size && !c->unsent.size;
}
