// The reliable channel: messages in, datagrams out, and the reverse. The caller owns the socket and the
// clock.
//
// The client's end recovers from loss as fast as ACE allows. The server's end, for the practice realm and for
// tests, has ACE's habits: it acks every 2 s, never resends unasked, asks only for what is two packets
// overdue, sends a long message's last piece first, overfills datagrams, and is wedged by an early bare ack.
#pragma once

#include "common/base/clock.h"
#include "proto/ace/datagram.h"

enum { SILENCE_LIMIT = 30 }; // seconds that the client waits for any word, or for a lost packet

typedef struct channel channel;

// The callbacks' bytes last only for the call. `deliver` may call channel_send, and nothing else here.
typedef struct {
    side role;
    connect_offer offer; // as made or received in the handshake
    void *user;
    void (*transmit)(void *user, span bytes);
    void (*deliver)(void *user, span payload); // each message once, in order
} channel_desc;

typedef enum {
    CHANNEL_OPEN,
    CHANNEL_CLOSED,  // the peer said goodbye
    CHANNEL_SILENT,  // nothing came for too long
    CHANNEL_UNHEARD, // the peer talks, but acknowledges nothing
    CHANNEL_LOST,    // something that the peer sent can no longer be had
} channel_status;

// Starts with the offer, because a refusal travels before the handshake is complete.
channel *channel_new(const channel_desc *desc, seconds now);
void channel_free(channel *c);

// The handshake is complete: the server starts its TimeSyncs, and the client its keep-alives.
void channel_establish(channel *c, seconds now);

// Takes a datagram from the peer's address. False, with nothing changed, if its key is not a fresh, true one.
bool channel_receive(channel *c, const datagram *d, seconds now);

// Queues a copy of a message. The server numbers what is waiting by queue, lowest first.
void channel_send(channel *c, uint16_t queue, span payload);

// Transmits what is queued or due. Call it after a burst of the two above, and by the deadline.
void channel_flush(channel *c, seconds now);
seconds channel_deadline(const channel *c);

channel_status channel_status_of(const channel *c);
bool channel_all_delivered(const channel *c); // the peer has acknowledged every message sent
