// A session is one connection to a server, with its own state, phase and generation. What it may do follows
// from its source, by the one table in session.c.
#pragma once

#include "proto/bus/state.h"

enum { OWN_SESSION = 0 }; // the id of the session that Arwic logs in with, which always exists

typedef struct {
    uint32_t id;
    app_state *state; // owned
} session;

typedef struct {
    bool send;     // game messages go to the server
    bool persist;  // what happens is written to the ledger and the drafts
    bool time_out; // requests time out, and a walk takes steps, by statesvc's own clock

    bool real;          // the entry is happening now, and is not from a recording or a capture
    bool control;       // netd's connection is started and ended
    bool ask;           // commands that need a server are accepted
    bool irreversible;  // delete, abandon and give are accepted
    bool take_steps;    // Arwic does what comes next: it enters after a create, and walks to a target
    bool track_client;  // the client's messages are not Arwic's own, so they move the state
    const char *denied; // why `ask` or `irreversible` is false, for the player
} session_permissions;

// What a session with this connection may do, while it takes an entry from `origin`.
const session_permissions *session_may(const connection_state *c, message_origin origin);

// Whether a real server is at the other end, through Arwic's own connection or the relay.
static inline bool session_has_server(const connection_state *c) { return c->live || c->relayed; }

session *session_new(uint32_t id);
void session_free(session *s);
