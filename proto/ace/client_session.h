// The client's whole conversation with a server, from the first LoginRequest to the Disconnect: datagrams and
// a clock in, datagrams and events out.
#pragma once

#include "proto/ace/game.h"

typedef struct client_session client_session;

// The server's two ports, as offsets from the one that the player names.
typedef enum { PORT_LOGIN, PORT_SECOND } server_port;

// The callbacks' arguments last only for the call, and they must not call the session.
typedef struct {
    const char *host; // for the wording of failures, as is the port
    uint16_t port;
    const char *account, *password; // copied; the password is wiped once the login is settled
    iterations_sent_event iterations;
    uint32_t timestamp; // Unix time
    void *user;
    void (*transmit)(void *user, server_port to, span bytes);
    // An event for every game message of either side, connect_delayed and server_time.
    void (*publish)(void *user, const message *event);
} client_session_desc;

// Fails for an account or a password that the server could not read. The first flush starts the login.
client_session *client_session_new(const client_session_desc *desc, failure *why);
void client_session_free(client_session *s);

// Takes a datagram from the server's address.
void client_session_receive(client_session *s, server_port from, span bytes, seconds now);

// Queues a *_sent event, with the account and a delete's position filled in, and publishes it.
bool client_session_send(client_session *s, const message *event, seconds now, failure *why);

// Logs off if a character is in the world, waits up to `timeout` for the server to have all that was sent,
// and disconnects.
void client_session_leave(client_session *s, seconds timeout, seconds now);

// Transmits what is queued or due. Call it after a burst of the three above, and by the deadline.
void client_session_flush(client_session *s, seconds now);
seconds client_session_deadline(const client_session *s);

// NULL while it lasts. Then the cause and what to do about it; empty if we left, or the last event gave the
// cause.
const char *client_session_outcome(const client_session *s);
