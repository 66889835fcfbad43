// One direction's checksum keys: an ISAAC stream, of which each new keyed datagram spends one word.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    ISAAC_KEY_REACH = 512, // how far before or after the latest key another is still recognised
    ISAAC_WORDS = 256,
    ISAAC_KEY_RING = 2 * ISAAC_KEY_REACH + 4 * ISAAC_WORDS,
};

typedef struct {
    uint32_t memory[ISAAC_WORDS], a, b, c;
    uint64_t made, next; // positions in the stream
    uint32_t ring[ISAAC_KEY_RING];
    bool spent[ISAAC_KEY_RING];
} isaac_stream;

void isaac_init(isaac_stream *keys, uint32_t seed);

// All that a stream holds beyond its seed.
typedef struct {
    uint64_t next;
    uint8_t spent[ISAAC_KEY_REACH / 8]; // a bit for each key in reach before `next`, the latest first
} isaac_progress;

isaac_progress isaac_progress_of(const isaac_stream *keys);
void isaac_resume(isaac_stream *keys, const isaac_progress *progress); // straight after isaac_init

// The sender's next key.
uint32_t isaac_next_key(isaac_stream *keys);

// For the receiver: spends `key` if it is in reach and unspent, and else changes nothing. A key's position
// cannot be had from the sequence, because RejectRetransmit takes a sequence and no key.
bool isaac_accept_key(isaac_stream *keys, uint32_t key);
