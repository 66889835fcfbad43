// The client's whole conversation with a server, from the first LoginRequest to the Disconnect: datagrams and
// a clock in, datagrams and events out.
#pragma once

#include "proto/ace/game.h"

typedef struct session session;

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
    // Every game message of either side that has an event, connect_delayed and message_unreadable.
    void (*publish)(void *user, const message *event);
} session_desc;

// Fails for an account or a password that the server could not read. The first flush starts the login.
session *session_new(const session_desc *desc, failure *why);
void session_free(session *s);

// Takes a datagram from the server's address.
void session_receive(session *s, server_port from, span bytes, seconds now);

// Queues a *_sent event, with the account and a delete's position filled in, and publishes it.
bool session_send(session *s, const message *event, seconds now, failure *why);

// Logs off if a character is in the world, waits up to `patience` for the server to have all that was sent,
// and disconnects.
void session_leave(session *s, seconds patience, seconds now);

// Transmits what is queued or due. Call it after a burst of the three above, and by the deadline.
void session_flush(session *s, seconds now);
seconds session_deadline(const session *s);

// NULL while it lasts. Then the cause and its cure; empty if we left, or the last event gave the cause.
const char *session_outcome(const session *s);
