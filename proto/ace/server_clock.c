#include "proto/ace/server_clock.h"

static const seconds TOLERANCE = 1; // more than the jitter of a usable connection

// A packet that is sent again tells the time of its first sending.
void server_clock_read(const datagram *d, seconds now, seconds *offset) {
    if (!(d->flags & (FLAG_CONNECT_REQUEST | FLAG_TIME_SYNC)) || d->flags & FLAG_RETRANSMISSION) return;
    seconds told = SERVER_CLOCK_EPOCH + (d->flags & FLAG_TIME_SYNC ? d->time_sync : d->handshake.server_time);
    if (told > 0 && told <= UINT32_MAX) *offset = told - now;
}

bool server_clock_has_moved(seconds published, seconds offset) {
    return offset != 0 && fabs(offset - published) >= TOLERANCE;
}
