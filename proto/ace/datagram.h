// One UDP datagram: a 20-byte header, optional headers in the order of their flags, then fragments.
//
//   header     sequence, flags, checksum, u16 id, u16 time, u16 size of the rest, u16 iteration
//   fragment   message number, id, u16 count, u16 size, u16 index, u16 queue, up to 448 bytes
#pragma once

#include "common/base/bytes.h"

typedef enum { SIDE_CLIENT, SIDE_SERVER } side;

enum {
    DATAGRAM_HEADER = 20,
    DATAGRAM_BODY = 464,      // what a sender aims to stay within
    DATAGRAM_LIMIT = 1 << 16, // what a receiver must take: ACE overshoots
    FRAGMENT_HEADER = 16,
    FRAGMENT_DATA = 448, // in every fragment of a message but the last
    NAK_LIMIT = 115,     // sequences in one request
    FIRST_SEQUENCE = 2,
    SERVER_ID = 11, // in the header of all that ACE sends
};
#define SERVER_FRAGMENT_ID 0x80000000u

// ACE's PacketHeaderFlags.
enum {
    FLAG_RETRANSMISSION = 0x1,
    FLAG_ENCRYPTED_CHECKSUM = 0x2, // the checksum is masked with a key: see isaac.h
    FLAG_BLOB_FRAGMENTS = 0x4,
    FLAG_SERVER_SWITCH = 0x100,     // an original server takes the character over
    FLAG_LOGON_SERVER_ADDR = 0x200, // these two send the client to another address; ACE uses neither
    FLAG_REFERRAL = 0x800,
    FLAG_REQUEST_RETRANSMIT = 0x1000, // a NAK
    FLAG_REJECT_RETRANSMIT = 0x2000,
    FLAG_ACK_SEQUENCE = 0x4000,
    FLAG_DISCONNECT = 0x8000,
    FLAG_LOGIN_REQUEST = 0x10000,       // step 1 of the handshake
    FLAG_WORLD_LOGIN_REQUEST = 0x20000, // step 1 with the server that a Referral named
    FLAG_CONNECT_REQUEST = 0x40000,     // step 2, from the server
    FLAG_CONNECT_RESPONSE = 0x80000,    // step 3, to the server's second port
    FLAG_CICMD_COMMAND = 0x400000,      // the retail client keeps its way to the second port open
    FLAG_TIME_SYNC = 0x1000000,
    FLAG_ECHO_REQUEST = 0x2000000,
    FLAG_ECHO_RESPONSE = 0x4000000,
    FLAG_FLOW = 0x8000000,
};

// The body of a ConnectRequest.
enum { SERVER_CLOCK_EPOCH = 1485882000 }; // the Unix time from which ACE counts `server_time` and TimeSync

typedef struct {
    double server_time;
    uint64_t cookie;
    uint32_t client_id;
    uint32_t seeds[2]; // of each side's keys
} handshake_params;

// The members after `iteration` count only when their flag is set. Spans point into the caller's bytes.
typedef struct {
    uint32_t sequence, flags;
    uint32_t key; // with FLAG_ENCRYPTED_CHECKSUM; isaac_accept_key verifies it
    uint16_t id, time, iteration;
    span naks, rejects; // u32 sequences
    uint32_t ack;
    span login; // see login_request.h
    handshake_params handshake;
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
    return d->sequence >= FIRST_SEQUENCE && d->flags & (FLAG_ENCRYPTED_CHECKSUM | FLAG_REJECT_RETRANSMIT);
}

// ACE's Hash32.
uint32_t datagram_hash32(span bytes);

typedef struct {
    uint32_t number, id; // of its message
    uint16_t count, index, queue;
    span data;
} fragment;

static inline uint32_t datagram_first_message_number(side from) { return from == SIDE_CLIENT ? 1 : 0; }

// False at the end, or with `in` bad if what follows is no fragment.
bool fragment_read(reader *in, fragment *f);

void fragment_write(buffer *out, const fragment *f);
