// What the channel's two ends share: the state, and numbering, checksumming, keeping and resending packets.
#pragma once

#include "proto/ace/channel_types.h"
#include "proto/ace/reassembly.h"

// A numbered packet, kept until the peer acks it.
typedef struct {
    datagram d; // its fragments or rejects are `bytes`
    seconds sent_at;
    uint8_t bytes[];
} kept_packet;

// A message that has no number yet.
typedef struct {
    uint16_t queue;
    buffer payload;
} queued_message;

typedef struct {
    seconds next_keep_alive, next_resend, next_nak;
    seconds retransmit_timeout; // follows the round-trip time
    seconds gap_since, blocked_since;
    uint32_t announced; // the server's latest sequence, as its bare acks have it
    uint32_t resends;   // since anything was last acknowledged
    float last_echo;
} client_end;

typedef struct {
    seconds next_ack, next_time_sync, next_nak;
    uint32_t echo_sequence; // of the request that awaits a response, or 0
    float echo;
    uint32_t early_ack; // the sequence of an early bare ack, which displaces that packet
} server_end;

typedef struct {
    void (*start)(channel *c, seconds now);
    bool (*receive)(channel *c, const datagram *d, seconds now);
    void (*flush)(channel *c, seconds now);
    seconds (*deadline)(const channel *c);
} channel_end;

struct channel {
    channel_desc desc;
    const channel_end *end;
    channel_status status;
    bool established;
    seconds started, last_heard;

    isaac_stream own_keys, peer_keys;
    reassembly in;

    VECTOR(queued_message) waiting;
    buffer unsent;              // fragments not yet in a packet
    VECTOR(kept_packet *) kept; // in sequence
    buffer scratch;
    uint32_t last_sequence, next_number;
    uint32_t arrived; // at the client's end: the packets up to this one were acked, or an echo followed them

    union {
        client_end client;
        server_end server;
    };
};

void channel_clear_waiting(channel *c);

// Numbers a message, and appends its last fragment to `last` and the others to `others`, which may be the
// same.
void channel_split(channel *c, uint16_t queue, span payload, buffer *others, buffer *last);

// Gives the datagram the next sequence and, if flagged, the next key; transmits it and keeps it.
void channel_transmit_numbered(channel *c, datagram d, seconds now);
void channel_transmit(channel *c, datagram d, seconds now);

// False if the packet is no longer kept.
bool channel_resend(channel *c, uint32_t sequence);
void channel_forget_below(channel *c, uint32_t sequence);

// Sends a RequestRetransmit for the missing packets up to `highest`.
void channel_nak(channel *c, uint32_t highest, seconds now);

// Whether a numbered packet is new and its key is right. Uses up the key.
bool channel_admit(channel *c, const datagram *d);

// The index in `kept` of the first packet that is not known to have arrived.
size_t channel_first_in_flight(const channel *c);

// Whether nothing waits to be sent, and no message is in flight.
bool channel_all_arrived(const channel *c);
