// The server's clock, which its ConnectRequest and its TimeSyncs tell. It is kept as an offset: the server's
// Unix time less the receiver's own time, or 0 while it is unknown.
#pragma once

#include "common/base/clock.h"
#include "proto/ace/datagram.h"

// Sets `offset` if the server's datagram, which came at `now`, tells the time.
void server_clock_read(const datagram *d, seconds now, seconds *offset);

// Whether `offset` is worth publishing after `published`. A clock that keeps time is published once.
bool server_clock_has_moved(seconds published, seconds offset);
