// The channel's public functions, which pass the work to the client's end or the server's.
#include "proto/ace/channel.h"

#include <stdlib.h>

#include "common/base/memory.h"
#include "proto/ace/channel_ends.h"

enum { HELD_LIMIT = 8 << 20 }; // bytes that wait for something earlier

static void deliver(void *user, const reassembled_message *m) {
    const channel *c = user;
    c->desc.deliver(c->desc.user, m->payload);
}

channel *channel_new(const channel_desc *desc, seconds now) {
    side peer = desc->role == SIDE_CLIENT ? SIDE_SERVER : SIDE_CLIENT;
    channel *c = memory_allocate(1, sizeof *c);
    c->desc = *desc;
    c->end = desc->role == SIDE_CLIENT ? &client_channel_end : &server_channel_end;
    c->started = now;
    c->last_heard = now;
    isaac_init(&c->own_keys, desc->handshake.seeds[desc->role]);
    isaac_init(&c->peer_keys, desc->handshake.seeds[peer]);
    c->in = (reassembly){.next_packet = FIRST_SEQUENCE,
                         .next_message = datagram_first_message_number(peer),
                         .user = c,
                         .deliver = deliver};
    c->next_number = datagram_first_message_number(desc->role);
    c->end->start(c, now);
    return c;
}

void channel_free(channel *c) {
    if (!c) return;
    channel_forget_below(c, UINT32_MAX);
    reassembly_free(&c->in);
    channel_clear_waiting(c);
    vector_free(&c->waiting);
    buffer_free(&c->unsent);
    vector_free(&c->kept);
    buffer_free(&c->scratch);
    free(c);
}

void channel_establish(channel *c, seconds now) {
    c->established = true;
    c->last_heard = now;
}

bool channel_receive(channel *c, const datagram *d, seconds now) {
    if (c->status != CHANNEL_OPEN || !c->end->receive(c, d, now)) return false;
    if (c->in.held_bytes > HELD_LIMIT) c->status = CHANNEL_LOST;
    return true;
}

void channel_send(channel *c, uint16_t queue, span payload) {
    queued_message m = {.queue = queue};
    buffer_add(&m.payload, payload.data, payload.size);
    vector_push(&c->waiting, m);
}

void channel_flush(channel *c, seconds now) {
    if (c->status == CHANNEL_OPEN) c->end->flush(c, now);
}

seconds channel_deadline(const channel *c) { return c->status == CHANNEL_OPEN ? c->end->deadline(c) : NEVER; }

channel_status channel_status_of(const channel *c) { return c->status; }

bool channel_all_delivered(const channel *c) { return channel_all_arrived(c); }
