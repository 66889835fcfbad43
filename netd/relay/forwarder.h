// The thread that passes datagrams between the games and the server, unchanged, and notes each in the ring.
// It waits for its sockets alone: it takes no lock, allocates nothing and logs nothing.
#pragma once

#include "common/base/waker.h"
#include "netd/relay/store.h"

typedef struct forwarder forwarder;

// Binds the ports of the store's target and of its routes, and starts the thread. NULL if a local port is
// taken. `follower_wake` must outlast the forwarder.
forwarder *forwarder_start(relay_store *store, const waker *follower_wake, failure *why);

// Has `follower_wake` woken once, when the ring next grows.
void forwarder_request_wake(forwarder *f);

// Leaves the routes in the store, for the next forwarder. `f` may be NULL.
void forwarder_stop(forwarder *f);
