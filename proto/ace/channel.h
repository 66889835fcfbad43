// The reliable channel: messages in, datagrams out, and the reverse. The caller owns the socket and the
// clock.
//
// The client's end recovers from loss as fast as ACE allows. The server's end, for the practice realm and for
// tests, behaves as ACE does: it acks every 2 s, never resends unasked, asks only for what is two packets
// overdue, sends a long message's last fragment first, overfills datagrams, and stalls after an early bare
// ack.
#pragma once

#include "proto/ace/channel_types.h"

// Starts at the ConnectRequest, because a refusal travels before the handshake is complete.
channel *channel_new(const channel_desc *desc, seconds now);
void channel_free(channel *c);

// The handshake is complete: the server starts its TimeSyncs, and the client its keep-alives.
void channel_establish(channel *c, seconds now);

// Takes a datagram from the peer's address. False, with nothing changed, if its key is wrong or used.
bool channel_receive(channel *c, const datagram *d, seconds now);

// Queues a copy of a message. The server numbers what is waiting by queue, lowest first.
void channel_send(channel *c, uint16_t queue, span payload);

// Transmits what is queued or due. Call it after a burst of the two above, and by the deadline.
void channel_flush(channel *c, seconds now);
seconds channel_deadline(const channel *c);

channel_status channel_status_of(const channel *c);
bool channel_all_delivered(const channel *c); // the peer has acknowledged every message sent
