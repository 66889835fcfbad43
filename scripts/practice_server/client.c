// One client's connection: its channel, and what is sent to it.
#include "scripts/practice_server/client.h"

#include <stdlib.h>

#include "common/base/log.h"

void client_transmit(void *user, span bytes) {
    client *c = user;
    realm *r = c->realm;
    if (rng_below(&r->loss, 100) >= r->options.loss)
        r->transport.transmit(r->transport.user, c->port, c->address, bytes);
}

client *client_next_player(const realm *r, uint32_t from) {
    for (uint32_t id = from; id < CLIENT_LIMIT; id++)
        if (r->clients[id] && r->clients[id]->character) return r->clients[id];
    return NULL;
}

client *client_of_character(const realm *r, uint32_t id) {
    EACH_PLAYER (c, r)
        if (c->character->id == id) return c;
    return NULL;
}

client *client_new(realm *r, peer_address address, uint32_t client_id,
                   void (*deliver)(void *user, span payload)) {
    client *c = memory_allocate(1, sizeof *c);
    c->realm = r;
    c->address = address;
    c->handshake = (handshake_params){.server_time = realm_unix_time(r) - SERVER_CLOCK_EPOCH,
                                      .cookie = random_seed(),
                                      .client_id = client_id,
                                      .seeds = {(uint32_t)random_seed(), (uint32_t)random_seed()}};
    c->channel = channel_new(&(channel_desc){.role = SIDE_SERVER,
                                             .handshake = c->handshake,
                                             .user = c,
                                             .transmit = client_transmit,
                                             .deliver = deliver},
                             r->now);
    c->account_free_at = NEVER;
    for (timer_id timer = 0; timer < TIMER_COUNT; timer++) client_set_timer(c, timer, NEVER);
    return c;
}

void client_free(client *c) {
    if (c->handshake.client_id < CLIENT_LIMIT) c->realm->clients[c->handshake.client_id] = NULL;
    channel_free(c->channel);
    vector_free(&c->known);
    free(c);
}

void client_send(client *c, const message *m) {
    buffer *bytes = &c->realm->encoded;
    game_queue queue;
    failure why;
    if (game_encode(SIDE_SERVER, m, &c->stamp, bytes, &queue, &why))
        channel_send(c->channel, queue, buffer_span(bytes));
    else
        log_line("did not send %s: %s", message_name(m->type), why.text);
}

void client_send_blank_event(client *c, uint32_t type, size_t size) {
    buffer *bytes = &c->realm->encoded;
    bytes->size = 0;
    c->stamp.counter++;
    const uint32_t header[] = {OPCODE_GAME_EVENT, c->stamp.player, c->stamp.counter, type};
    buffer_add(bytes, header, sizeof header);
    buffer_add_zeros(bytes, size);
    channel_send(c->channel, QUEUE_UI, buffer_span(bytes));
}

void client_send_chat(client *c, uint32_t chat_type, const char *format, ...) {
    client_send_event(c, system_chat, .text = FORMAT_ARGUMENTS(&c->realm->memory, format),
                      .channel = chat_type);
}

void client_set_timer(client *c, timer_id timer, seconds after) { c->timers[timer] = c->realm->now + after; }

void client_mark_changed(client *c) { store_mark_changed(&c->realm->store, c->character); }

// Like ACE, it leaves out each unit that is zero.
const char *client_duration_text(client *c, uint64_t length) {
    static const struct {
        char letter;
        uint64_t length;
    } units[] = {{'d', 86400}, {'h', 3600}, {'m', 60}, {'s', 1}};
    const char *words = "";
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        if (length >= units[i].length)
            words = arena_format(&c->realm->memory, "%s %u%c", words, (unsigned)(length / units[i].length),
                                 units[i].letter);
        length %= units[i].length;
    }
    return words[0] ? words + 1 : "0s";
}

// An administrator's characters have a "+" before their names everywhere but in the answer to their creation.
const char *client_display_name(realm *r, const saved_character *who) {
    return strcmp(who->account, "admin") == 0 ? arena_format(&r->memory, "+%s", who->name) : who->name;
}
