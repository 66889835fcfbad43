// One UDP datagram: a 20-byte header, optional headers in the order of their flags, then fragments.
//
//   header     sequence, flags, checksum, u16 id, u16 time, u16 size of the rest, u16 iteration
//   fragment   message number, id, u16 count, u16 size, u16 index, u16 queue, up to 448 bytes
#pragma once

#include "common/base/bytes.h"

typedef enum { SIDE_CLIENT, SIDE_SERVER } side;

enum {
    DEFAULT_PORT = 9000,
    DATAGRAM_HEADER = 20,
    DATAGRAM_BODY = 464,      // what a sender aims to stay within
    DATAGRAM_LIMIT = 1 << 16, // what a receiver must take: ACE overshoots
    FRAGMENT_HEADER = 16,
    FRAGMENT_DATA = 448, // in every piece of a message but the last
    NAK_LIMIT = 115,     // sequences in one request
    FIRST_SEQUENCE = 2,
    SERVER_ID = 11, // in the header of all that ACE sends
};
#define SERVER_FRAGMENT_ID 0x80000000u

enum {
    FLAG_RESENT = 0x1,
    FLAG_KEYED = 0x2,
    FLAG_FRAGMENTS = 0x4,
    FLAG_NAK = 0x1000,
    FLAG_REJECT = 0x2000,
    FLAG_ACK = 0x4000,
    FLAG_DISCONNECT = 0x8000,
    FLAG_LOGIN = 0x10000,  // LoginRequest, step 1 of the handshake
    FLAG_OFFER = 0x40000,  // ConnectRequest, step 2
    FLAG_COOKIE = 0x80000, // ConnectResponse, step 3, to the second port
    FLAG_TIME_SYNC = 0x1000000,
    FLAG_ECHO_REQUEST = 0x2000000,
    FLAG_ECHO_RESPONSE = 0x4000000,
    FLAG_FLOW = 0x8000000,
};

typedef struct {
    double server_time;
    uint64_t cookie;
    uint32_t client_id;
    uint32_t seeds[2]; // of each side's keys
} connect_offer;

// The members after `iteration` count only when their flag is set. Spans point into the caller's bytes.
typedef struct {
    uint32_t sequence, flags;
    uint32_t key; // with FLAG_KEYED. Whether it is a true one is for keys.h to say.
    uint16_t id, time, iteration;
    span naks, rejects; // u32 sequences
    uint32_t ack;
    span login; // see login.h
    connect_offer offer;
    uint64_t cookie;
    double time_sync;
    float echo, echo_lag;
    span fragments;
} datagram;

// False if the bytes are malformed, or have a plain checksum that is wrong.
bool datagram_read(span bytes, datagram *d);

// Replaces the contents of `out`.
void datagram_write(buffer *out, const datagram *d);

// Whether it has a sequence of its own. Bare acks and NAKs repeat their sender's latest.
static inline bool datagram_is_numbered(const datagram *d) {
    return d->sequence >= FIRST_SEQUENCE && d->flags & (FLAG_KEYED | FLAG_REJECT);
}

uint32_t checksum_of(span bytes);

typedef struct {
    uint32_t number, id; // of its message
    uint16_t count, index, queue;
    span data;
} fragment;

static inline uint32_t first_message_number(side from) { return from == SIDE_CLIENT; }

// False at the end, or with `in` bad if what follows is no fragment.
static inline bool fragment_read(reader *in, fragment *f) {
    if (!reader_left(in)) return false;
    reader header = reader_of(reader_bytes(in, FRAGMENT_HEADER), FRAGMENT_HEADER); // one check for six fields
    if (!header.start) return false;
    f->number = reader_u32(&header);
    f->id = reader_u32(&header);
    f->count = reader_u16(&header);
    f->data.size = (size_t)reader_u16(&header) - FRAGMENT_HEADER;
    f->index = reader_u16(&header);
    f->queue = reader_u16(&header);
    if (f->data.size > FRAGMENT_DATA || f->index >= f->count) in->bad = true;
    f->data.data = reader_bytes(in, f->data.size);
    return !in->bad;
}

void fragment_write(buffer *out, const fragment *f);
