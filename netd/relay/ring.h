// What the forwarder has seen, as a ring of records with one writer and one reader. It holds no pointers, so
// it can live in shared memory. A position counts bytes from the start, and never wraps.
#pragma once

#include <stdatomic.h>

#include "common/base/clock.h"
#include "proto/ace/datagram.h"

enum { RING_BYTES = 8 << 20 };

typedef enum {
    RING_DATAGRAM,    // with any password masked
    RING_LOGIN,       // a LoginRequest, of which nothing is kept
    RING_TICK,        // a second of forwarding has passed
    RING_LOSS,        // records before this one are missing
    RING_STOP,        // the relay was stopped
    RING_ABANDON,     // stands in for a record that crashed netd: its game is no longer observed
    RING_ABANDON_ALL, // the same for every game
} ring_kind;

typedef struct {
    seconds at;
    uint32_t route; // the id of the client's route
    uint32_t key;   // the datagram's, which its checksum no longer gives once it is masked
    uint32_t size;
    uint16_t slot; // of the route
    uint8_t kind, from;
    uint8_t bytes[];
} ring_record;

// A zeroed ring is empty.
typedef struct {
    _Atomic uint64_t head; // where the next record goes
    _Atomic uint64_t tail; // the first that is still needed; the reader moves it
    bool overflowed;       // a RING_LOSS is owed
    // A record that starts near the end runs on into the spare bytes.
    _Alignas(ring_record) uint8_t bytes[RING_BYTES + sizeof(ring_record) + DATAGRAM_LIMIT];
} ring;

// Adds a record, whose size is taken from `bytes`. It never waits: a full ring drops records, and notes that
// with a RING_LOSS once there is room again.
void ring_put(ring *r, const ring_record *header, span bytes);

// `position` is that of a record, from the tail up to the head.
ring_record *ring_at(ring *r, uint64_t position);
uint64_t ring_after(ring *r, uint64_t position);
