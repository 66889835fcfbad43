// A stand-in for ACE.
#include "tests/traffic/mock_server.h"

#include <stdio.h>
#include <stdlib.h>

#include "proto/ace/login_request.h"

static void transmit(void *user, span bytes) {
    const mock_server *s = user;
    s->transmit(s->user, s->connected ? PORT_SECOND : PORT_LOGIN, bytes);
}

void mock_send(mock_server *s, const message *event) {
    buffer payload = {0};
    game_queue queue;
    if (!game_encode(SIDE_SERVER, event, &s->stamp, &payload, &queue, NULL)) abort();
    channel_send(s->channel, queue, buffer_span(&payload));
    buffer_free(&payload);
}

static void deliver(void *user, span payload) {
    mock_server *s = user;
    arena memory = {0};
    message m;
    if (!game_decode(SIDE_CLIENT, payload, &m, &memory)) abort();
    if (m.type == EVENT_iterations_sent) {
        uint32_t portal = m.iterations_sent->portal;
        mock_send(s, portal == MOCK_ITERATION ? event_of(dats_accepted, 0)
                                              : event_of(booted, .reason = " because your DAT files differ"));
    }
    if (s->on_message) s->on_message(s->user, &m);
    arena_free(&memory);
}

static void send_connect_request(mock_server *s, seconds now) {
    s->handshake =
        (handshake_params){.server_time = 312991917 + now,
                           .cookie = rng_next(&s->random),
                           .client_id = rng_below(&s->random, 100),
                           .seeds = {(uint32_t)rng_next(&s->random), (uint32_t)rng_next(&s->random)}};
    s->channel = channel_new(&(channel_desc){.role = SIDE_SERVER,
                                             .handshake = s->handshake,
                                             .echoes_on_arrival = s->echoes_on_arrival,
                                             .user = s,
                                             .transmit = transmit,
                                             .deliver = deliver},
                             now);
    buffer bytes = {0};
    datagram_write(&bytes,
                   &(datagram){.flags = FLAG_CONNECT_REQUEST, .id = SERVER_ID, .handshake = s->handshake});
    transmit(s, buffer_span(&bytes));
    buffer_free(&bytes);
}

static void take_login(mock_server *s, span body, seconds now) {
    if (s->channel && channel_status_of(s->channel) == CHANNEL_OPEN) {
        if (!s->connected) mock_free(s);
        return;
    }
    arena memory = {0};
    login_request login;
    if (!login_request_read(body, &login, &memory) || strcmp(login.version, CLIENT_VERSION) != 0) abort();
    snprintf(s->password, sizeof s->password, "%.*s", (int)login.password.size, login.password.data);
    arena_free(&memory);

    mock_free(s);
    send_connect_request(s, now);
    bool refused = s->logins < s->refusals;
    s->logins++;
    s->checked_at = refused ? NEVER : now + s->password_check;
    if (refused) mock_send(s, s->refusal);
}

static void take_connect_response(mock_server *s, uint64_t cookie, seconds now) {
    static const character characters[] = {{MOCK_FIRST_CHARACTER, "Osk"},
                                           {MOCK_SECOND_CHARACTER, "Aria Vale"}};
    if (!s->channel || s->connected || cookie != s->handshake.cookie || now < s->checked_at) return;
    s->connected = true;
    channel_establish(s->channel, now);
    if (s->withholds_list) return;
    mock_send(s, event_of(character_list, .characters = {characters, COUNT_OF(characters)}, .slots = 11,
                          .account = MOCK_ACCOUNT));
    mock_send(s, event_of(server_name, .name = "Mock", .online = 0, .capacity = 128));
    mock_send(s, event_of(dats_queried, 0));
}

void mock_receive(mock_server *s, server_port to, span bytes, seconds now) {
    datagram d;
    if (!datagram_read(bytes, &d)) return;
    if (to == PORT_SECOND) {
        if (d.flags == FLAG_CONNECT_RESPONSE) take_connect_response(s, d.cookie, now);
    } else if (d.flags == FLAG_LOGIN_REQUEST) {
        take_login(s, d.login, now);
    } else if (s->channel && d.id == s->handshake.client_id) {
        channel_receive(s->channel, &d, now);
    }
}

void mock_flush(mock_server *s, seconds now) {
    if (s->channel) channel_flush(s->channel, now);
}

seconds mock_deadline(const mock_server *s) { return s->channel ? channel_deadline(s->channel) : NEVER; }

void mock_free(mock_server *s) {
    channel_free(s->channel);
    s->channel = NULL;
    s->connected = false;
}
