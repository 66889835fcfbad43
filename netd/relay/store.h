// All that the relay needs to outlast netd, in a file of the instance's folder that is mapped as shared
// memory. It never holds a password.
#pragma once

#include "netd/live/address.h"
#include "netd/relay/ring.h"

enum { ROUTE_LIMIT = 1024, CHECKPOINT_BYTES = 512 << 10 };

// One client, known by its address and port, and the port from which its datagrams go to the server.
typedef struct {
    _Atomic uint32_t id; // never used again; 0 for a free slot
    struct sockaddr_in client;
    uint16_t upstream_port;
    uint16_t replies;          // datagrams from the server, until it is a game
    bool is_game;              // not a status probe or a failed login, and it has not disconnected
    uint32_t harmless_message; // see secrets_mask_fragments
    seconds heard_at;
} route;

typedef struct {
    server_address name;
    socket_address server; // with its first port
    uint16_t port;         // the local one
} relay_target;

// The tracker's state before the record at `position`.
typedef struct {
    uint64_t position;
    uint32_t size;
    bool loses_events; // statesvc may lack some of the events that came before it
    uint8_t bytes[CHECKPOINT_BYTES];
} checkpoint;

// What netd was reading when it died: the position of a record plus one, or 0 for none.
typedef struct {
    _Atomic uint64_t work; // in hand now
    uint64_t last_work;    // what was in hand when the netd before died
    seconds abandoned_at;  // when a game was last abandoned
} crash_marks;

typedef struct {
    uint64_t layout; // tells this struct from another version's
    uint64_t epoch;  // the sender of relayed events

    // The forwarder's, while it runs.
    _Atomic bool listening;
    relay_target target;
    uint32_t last_route;
    route routes[ROUTE_LIMIT];
    ring ring;

    // The follower's.
    uint32_t first_session;
    crash_marks crashes;
    _Atomic uint32_t current_checkpoint; // the other one is written next
    checkpoint checkpoints[2];
} relay_store;

typedef struct {
    relay_store *store;
    int fd; // holds the file's lock; -1 for private memory
} store_mapping;

// Maps the store that an earlier netd left. False if there is none, or another netd has it.
bool store_reopen(store_mapping *out);

// Makes an empty store, with every page allocated, so that a disk which fills later cannot fault. If there is
// no room for the file, it gives private memory, and false with the reason.
bool store_create(store_mapping *out, failure *why);

void store_close(store_mapping *mapping);
