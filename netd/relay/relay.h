// The relay, through which other clients reach a server while netd publishes what it sees. docs/relay.md
// describes the whole.
#pragma once

#include "netd/relay/follower.h"

typedef struct relay relay;

// If an earlier netd was relaying, its games are forwarded again by the time this returns. Nothing is
// published before relay_step. `bus` must outlast the relay, and be kept current.
relay *relay_open(const relay_bus *bus, failure *why);

// Stops forwarding, and leaves all that the next netd needs to carry on. `r` may be NULL.
void relay_close(relay *r);

// Answered, in time, by `relay_listening` or `relay_failed`.
void relay_listen(relay *r, const listen_request *wanted, seconds now);

// Disconnects every game.
void relay_stop_listening(relay *r, seconds now);

// Reads the ring now, ahead of its interval. False if some of what it holds is still unread.
bool relay_catch_up(relay *r, seconds now);

// Call relay_step when the descriptor is readable, when the bus has confirmed more, and by the deadline.
int relay_fd(const relay *r);
void relay_step(relay *r, seconds now);
seconds relay_deadline(const relay *r);
