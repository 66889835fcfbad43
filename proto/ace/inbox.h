// The receiving half of one direction: packets in any order go in, and whole messages come out by number.
// There are two sorts, because a long message's last piece, and later messages, can precede its first.
#pragma once

#include "common/base/clock.h"
#include "proto/ace/datagram.h"
#include "proto/ace/keys.h"

enum { INBOX_WINDOW = KEY_REACH }; // sequences, from the first that is lacking

// Where a packet was found in a capture. The live channel has no use for it.
typedef struct {
    uint64_t record;
    seconds time;
} arrival;

typedef struct {
    span payload; // lasts for the call
    uint32_t number;
    uint16_t queue, pieces;
    arrival deliverable; // that of the last packet which it or an earlier message had to wait for
} inbox_message;

// Fill in the first four members and zero the rest.
typedef struct {
    uint32_t next_packet, next_message;
    void *user;
    void (*deliver)(void *user, const inbox_message *m);

    uint32_t newest_packet;
    size_t held_bytes;
    struct held *packets[INBOX_WINDOW]; // early ones, by sequence
    buffer pieces;                      // a heap of early ones, by message number and index
    buffer assembly;                    // the first `assembled` pieces of the next message
    uint16_t assembled;
    arrival last_packet, last_piece;
} inbox;

void inbox_free(inbox *in);

// Whether the packet is in the window and has not come yet.
bool inbox_wants(const inbox *in, uint32_t sequence);

// Takes the fragments of a wanted packet, none for one that will never come, and delivers what it can.
void inbox_put(inbox *in, uint32_t sequence, span fragments, arrival at);

// Lists up to NAK_LIMIT sequences that are wanted, none above `highest`.
size_t inbox_missing(const inbox *in, uint32_t highest, uint32_t sequences[NAK_LIMIT]);

// Whether it holds pieces that it cannot deliver.
static inline bool inbox_is_blocked(const inbox *in) { return in->pieces.size || in->assembled; }

// For captures, where a packet may be missing for good.

// Stops waiting for packets below `sequence`.
void inbox_skip_to(inbox *in, uint32_t sequence);

// Stops waiting for whatever holds up the arrivals before `record`. Returns how many gaps in the messages
// that left.
size_t inbox_give_up(inbox *in, uint64_t record);

// The earliest record of what is held; UINT64_MAX if nothing is.
uint64_t inbox_oldest_record(const inbox *in);
