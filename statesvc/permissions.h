// What a session may do. It follows from the source of the session and of the entry, by one table.
#pragma once

#include "proto/bus/state.h"

typedef struct {
    bool send;     // game messages go to the server
    bool persist;  // what happens is written to the ledger and the drafts
    bool time_out; // requests time out, and a walk takes steps, by statesvc's own clock

    bool real;          // the entry is happening now, and is not from a recording or a capture
    bool control;       // netd's connection is started and ended
    bool ask;           // commands that need a server are accepted
    bool irreversible;  // delete, abandon and give are accepted
    bool take_steps;    // Arwic does what comes next: it enters after a create, and walks to a target
    bool watch_only;    // the player acts in another client, so even a draft is refused
    bool track_client;  // the client's messages are not Arwic's own, so they move the state
    const char *denied; // why `ask` or `irreversible` is false, for the player
} permissions;

// What a session with this connection may do, while it takes an entry from `origin`.
const permissions *permissions_of(const connection_state *c, message_origin origin);
