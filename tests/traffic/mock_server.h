// A minimal stand-in for ACE, with no socket: the handshake, with its slow password check, and the character
// list.
#pragma once

#include "common/base/random.h"
#include "proto/ace/channel.h"
#include "proto/ace/client_session.h"

enum { MOCK_ITERATION = 2072, MOCK_FIRST_CHARACTER = 0x50000007, MOCK_SECOND_CHARACTER = 0x50000003 };
#define MOCK_ACCOUNT "tester"

typedef struct mock_server {
    void *user;
    void (*transmit)(void *user, server_port from, span bytes);
    void (*on_message)(void *user, const message *m); // each of the client's messages; may be NULL
    rng random;
    seconds password_check; // how long the cookie is ignored
    const message *refusal; // the answer to the first `refusals` logins
    unsigned refusals;
    bool withholds_list, echoes_on_arrival;

    // What has happened.
    unsigned logins;
    char password[32];
    bool connected;

    channel *channel;
    handshake_params handshake;
    seconds checked_at;
    game_stamp stamp;
} mock_server;

void mock_receive(mock_server *s, server_port to, span bytes, seconds now);
void mock_send(mock_server *s, const message *event);
void mock_flush(mock_server *s, seconds now);
seconds mock_deadline(const mock_server *s);
void mock_free(mock_server *s);
