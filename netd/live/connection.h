// A live connection: the name lookup and the UDP socket around a session.
#pragma once

#include "netd/tap/tap.h"

typedef struct connection connection;

// Publishes `connecting`. Whatever goes wrong shows in connection_outcome.
connection *connection_open(const connect_request *wanted, publisher to, tap *copies, seconds now);

// Hangs up at once if need be, publishes `disconnected` and frees the connection. `reason` replaces an empty
// outcome. `c` may be NULL.
void connection_close(connection *c, const char *reason, seconds now);

// Call connection_receive when the descriptor is readable, and connection_flush after that or any of the
// rest, and by the deadline.
int connection_fd(const connection *c);
void connection_receive(connection *c, seconds now);
void connection_flush(connection *c, seconds now);
seconds connection_deadline(const connection *c);

bool connection_send(connection *c, const message *event, seconds now, failure *why);

// Logs off if need be, and ends within a second.
void connection_leave(connection *c, seconds now);

// As client_session_outcome: NULL until it is time to close.
const char *connection_outcome(const connection *c);
