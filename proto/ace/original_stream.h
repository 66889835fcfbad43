// One direction of a connection with one of the original servers: fragments go in, in the order of their
// packets, and whole messages come out.
//
// ACE numbers a connection's messages 0, 1, 2. An original server names a message by both words of the
// fragment header, and the first repeats and jumps; its client numbers the messages to all its servers
// together. So a message comes out once it is whole, and only game events and actions, which carry counters
// of their own, are put in order. A server sends some messages again minutes later, under the same name;
// they come out once.
#pragma once

#include "proto/ace/reassembly.h"

// Fill in the first two members and zero the rest.
typedef struct {
    void *user;
    void (*deliver)(void *user, const reassembled_message *m);

    VECTOR(struct partial_message) partial; // those that lack a fragment
    VECTOR(struct early_message) early;     // whole, and ahead of `next_counter`; by counter
    uint32_t next_counter;                  // 0 before the first game event or action
    arrival last_counted;
    VECTOR(uint64_t) recent; // the names of the latest messages, as a ring
    size_t recent_total;
    uint32_t highest_number;
    size_t held_bytes;
    size_t abandoned; // messages that never became whole, until the caller clears it
} original_stream;

void original_stream_put(original_stream *s, const fragment *f, arrival at);

// Stops waiting for whatever holds up a fragment that arrived before `record`.
void original_stream_give_up(original_stream *s, uint64_t record);

// The earliest record of a whole message that is held; UINT64_MAX if none is.
uint64_t original_stream_oldest_record(const original_stream *s);

void original_stream_free(original_stream *s); // after giving up on everything
