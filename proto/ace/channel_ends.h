// What channel.c shares with the channel's two ends, channel_client.c and channel_server.c.
#pragma once

#include "proto/ace/channel.h"
#include "proto/ace/inbox.h"

// A numbered packet, kept until the peer has it.
typedef struct {
    datagram d; // its fragments or rejects are `bytes`
    seconds sent_at;
    uint8_t bytes[];
} kept_packet;

typedef struct {
    seconds next_keep_alive, next_resend, next_nak;
    seconds patience; // how long an answer may take
    seconds gap_since, blocked_since;
    uint32_t announced; // the server's latest sequence, as its bare acks have it
    uint32_t resends;   // since anything was last acknowledged
    float last_echo;
} client_end;

typedef struct {
    seconds next_ack, next_time_sync, next_nak;
    uint32_t echo_sequence; // of the request that awaits a response, or 0
    float echo;
    uint32_t filed_ack; // the sequence in whose place a bare ack was filed
} server_end;

typedef struct {
    void (*start)(channel *c, seconds now);
    bool (*receive)(channel *c, const datagram *d, seconds now);
    void (*flush)(channel *c, seconds now);
    seconds (*deadline)(const channel *c);
} channel_end;

extern const channel_end client_channel_end, server_channel_end;

struct channel {
    channel_desc desc;
    const channel_end *end;
    channel_status status;
    bool established;
    seconds started, last_heard;

    key_stream own_keys, peer_keys;
    inbox in;

    buffer waiting; // messages not yet numbered: u16 queue, u32 size, bytes
    buffer unsent;  // fragments not yet in a packet
    buffer kept;    // kept_packet pointers, in sequence
    buffer scratch;
    uint32_t last_sequence, next_number;

    union {
        client_end client;
        server_end server;
    };
};

static inline size_t kept_count(const channel *c) { return c->kept.size / sizeof(kept_packet *); }
static inline kept_packet *kept_at(const channel *c, size_t i) { return ((kept_packet **)c->kept.data)[i]; }

// Steps through `waiting`.
bool waiting_read(reader *waiting, uint16_t *queue, span *payload);

// Numbers a message, and appends its last piece to `last` and the others to `others`, which may be the same.
void channel_split(channel *c, uint16_t queue, span payload, buffer *others, buffer *last);

// Gives the datagram the next sequence and, if flagged, the next key; transmits it and keeps it.
void channel_transmit_numbered(channel *c, datagram d, seconds now);
void channel_transmit(channel *c, datagram d, seconds now);

// False if the packet is no longer kept.
bool channel_resend(channel *c, uint32_t sequence);
void channel_forget_below(channel *c, uint32_t sequence);

// Asks for what is lacking, up to `highest`.
void channel_nak(channel *c, uint32_t highest, seconds now);

// Whether a numbered packet is new and its key true. Spends the key.
bool channel_admit(channel *c, const datagram *d);
