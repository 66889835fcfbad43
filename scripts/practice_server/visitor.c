// One client's connection: what is sent to it, and how it ends.
#include "scripts/practice_server/visitor.h"

#include <stdlib.h>

#include "common/base/log.h"

static const seconds linger = 2; // for which the last message can still be asked for again

static void deliver(void *user, span payload) {
    visitor *v = user;
    message m = {0};
    if (!game_decode(SIDE_CLIENT, payload, &m, &v->realm->memory)) return;
    if (v->stage == VISIT_SELECTING)
        lobby_handle(v, &m);
    else if (v->stage == VISIT_PLAYING)
        world_handle(v, &m);
}

void visitor_transmit(void *user, span bytes) {
    visitor *v = user;
    realm *r = v->realm;
    if (rng_below(&r->loss, 100) >= r->options.loss)
        r->outlet.transmit(r->outlet.user, v->port, v->address, bytes);
}

visitor *visitor_new(realm *r, peer_address address, uint32_t client_id) {
    visitor *v = memory_allocate(1, sizeof *v);
    v->realm = r;
    v->address = address;
    v->offer = (connect_offer){.server_time = r->now,
                               .cookie = random_seed(),
                               .client_id = client_id,
                               .seeds = {(uint32_t)random_seed(), (uint32_t)random_seed()}};
    v->channel = channel_new(&(channel_desc){.role = SIDE_SERVER,
                                             .offer = v->offer,
                                             .user = v,
                                             .transmit = visitor_transmit,
                                             .deliver = deliver},
                             r->now);
    v->account_free_at = NEVER;
    for (alarm_id alarm = 0; alarm < ALARM_COUNT; alarm++) set_alarm(v, alarm, NEVER);
    return v;
}

void visitor_free(visitor *v) {
    if (v->offer.client_id < VISITOR_LIMIT) v->realm->visitors[v->offer.client_id] = NULL;
    channel_free(v->channel);
    free(v);
}

void visitor_send(visitor *v, const message *m) {
    buffer *bytes = &v->realm->encoded;
    game_queue queue;
    failure why;
    if (game_encode(SIDE_SERVER, m, &v->stamp, bytes, &queue, &why))
        channel_send(v->channel, queue, buffer_span(bytes));
    else
        log_line("did not send %s: %s", message_name(m->type), why.text);
}

void send_blank_event(visitor *v, uint32_t type, size_t size) {
    buffer *bytes = &v->realm->encoded;
    bytes->size = 0;
    buffer_add(bytes, (uint32_t[]){OPCODE_EVENT, v->stamp.player, ++v->stamp.counter, type}, 16);
    buffer_add_zeros(bytes, size);
    channel_send(v->channel, QUEUE_INTERFACE, buffer_span(bytes));
}

void send_line(visitor *v, line_type type, const char *format, ...) {
    send_event(v, system_chat, .text = FORMAT_ARGUMENTS(&v->realm->memory, format), .channel = type);
}

void set_alarm(visitor *v, alarm_id alarm, seconds after) { v->alarms[alarm] = v->realm->now + after; }

void visitor_end(visitor *v, const message *last_word) {
    if (v->stage == VISIT_ENDING) return;
    if (v->self) world_leave(v);
    if (last_word) visitor_send(v, last_word);
    seconds account_wait = v->realm->options.account_wait;
    for (alarm_id alarm = 0; alarm < ALARM_COUNT; alarm++) set_alarm(v, alarm, NEVER);
    set_alarm(v, ALARM_END, fmax(account_wait, last_word ? linger : 0));
    v->account_free_at = v->realm->now + account_wait;
    v->stage = VISIT_ENDING;
}
