// Reads the ring into a tracker, and keeps the store such that another netd can carry on where statesvc is.
//
// The ring is freed only up to a checkpoint whose earlier events statesvc has confirmed. The next netd loads
// that checkpoint and reads on from there; statesvc knows the events that it has had by their serials.
#pragma once

#include "netd/relay/tracker.h"
#include "netd/tap/tap.h"

// The bus, as the relay sees it. The counts are of bytes, since netd started.
typedef struct {
    publisher to;
    uint64_t published, confirmed;
    tap *tap; // gets a copy of each datagram; may be NULL
} relay_bus;

typedef struct follower follower;

// Call it while no forwarder runs: it may change the ring. It reads no checkpoint and no record yet, so
// nothing in them can keep the forwarder from starting.
follower *follower_new(relay_store *store, const relay_bus *bus);
void follower_free(follower *f);

// Reads a millisecond or so of records, unless statesvc is too far behind.
void follower_step(follower *f);

uint64_t follower_position(const follower *f); // of the next record to read
bool follower_is_held_up(const follower *f);   // it reads nothing until statesvc confirms more

// As tracker_list_sessions, after the records read so far.
size_t follower_list_sessions(const follower *f, relayed_session *sessions);
