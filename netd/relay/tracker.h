// Turns the ring's records into the events of every game, each with a serial that follows from the record's
// position. It does no I/O, so reading the same records again, from a checkpoint, repeats events exactly.
#pragma once

#include "netd/publisher.h"
#include "netd/relay/store.h"

typedef struct relay_tracker relay_tracker;

typedef struct {
    publisher to;
    uint64_t epoch;
    const server_address *server; // must outlast the tracker
    uint32_t first_session;
} tracker_desc;

relay_tracker *tracker_new(const tracker_desc *desc);
void tracker_free(relay_tracker *t); // publishes nothing

void tracker_take(relay_tracker *t, const ring_record *record, uint64_t position);

// Fills `sessions`, which has room for ROUTE_LIMIT, with those that are open. Returns how many there are.
size_t tracker_list_sessions(const relay_tracker *t, relayed_session *sessions);

// See watched_game_save. Only a new tracker may load.
void tracker_save(const relay_tracker *t, bool with_observers, buffer *out);
void tracker_load(relay_tracker *t, bool with_observers, span saved);
