// A reorder and reassembly buffer for one direction: packets go in, in any order, and whole messages come out
// in order. Packets are sorted by sequence, and then their fragments by message number and index, because a
// long message's last fragment, and later messages, can be sent before its first.
#pragma once

#include "common/base/clock.h"
#include "common/base/vector.h"
#include "proto/ace/datagram.h"
#include "proto/ace/isaac.h"

enum { REASSEMBLY_WINDOW = ISAAC_KEY_REACH }; // how many sequences are accepted, from the first missing one

// When an observer saw a packet. `record` rises with each packet. The channel leaves both 0.
typedef struct {
    uint64_t record;
    seconds time;
} arrival;

typedef struct {
    span payload; // lasts for the call
    uint32_t number;
    uint16_t queue, fragments;
    arrival deliverable; // the arrival of the packet that allowed it to be delivered
} reassembled_message;

// Fill in the first four members and zero the rest.
typedef struct {
    uint32_t next_packet, next_message;
    void *user;
    void (*deliver)(void *user, const reassembled_message *m);

    uint32_t newest_packet;
    size_t held_bytes;
    struct held *packets[REASSEMBLY_WINDOW]; // those that came early, by sequence
    VECTOR(struct held *) fragments;         // those that came early: a min-heap by message number and index
    buffer assembly;                         // the first `assembled` fragments of the next message
    uint16_t assembled;
    arrival last_packet, last_fragment;

    // These are not saved.
    void (*divert)(void *user, const fragment *f, arrival at); // see reassembly_divert
    size_t lost_runs; // of packets skipped after the first that came, until the caller clears it
    uint32_t last_lost;
} reassembly;

void reassembly_free(reassembly *in);

// Whether the packet is in the window and has not come yet.
bool reassembly_wants(const reassembly *in, uint32_t sequence);

// Takes the fragments of a wanted packet, none for one that will never come, and delivers what it can.
void reassembly_put(reassembly *in, uint32_t sequence, span fragments, arrival at);

// Stops waiting for the packets that a RejectRetransmit lists.
void reassembly_take_rejects(reassembly *in, const datagram *d, arrival at);

// Lists up to NAK_LIMIT sequences that are wanted, none above `highest`.
size_t reassembly_missing(const reassembly *in, uint32_t highest, uint32_t sequences[NAK_LIMIT]);

// Whether it holds fragments that it cannot deliver yet.
static inline bool reassembly_is_blocked(const reassembly *in) {
    return in->fragments.count || in->assembled;
}

// For an observer, to which a packet may be missing for good.

// From now on only packets are put in order, and each fragment goes to `divert`, starting with those held.
// Such a buffer cannot be saved.
void reassembly_divert(reassembly *in, void (*divert)(void *user, const fragment *f, arrival at));

// Stops waiting for packets below `sequence`.
void reassembly_skip_to(reassembly *in, uint32_t sequence);

// Stops waiting for anything that blocks a packet which arrived before `record`. Returns the number of gaps
// that this leaves in the messages.
size_t reassembly_give_up(reassembly *in, uint64_t record);

// The earliest record of what is held; UINT64_MAX if nothing is.
uint64_t reassembly_oldest_record(const reassembly *in);

// Saves all but the callback. Only one that has taken no packet may load.
void reassembly_save(const reassembly *in, buffer *out);
void reassembly_load(reassembly *in, reader *saved);
