// The supervisor's replies to the clients of its control socket.
#pragma once

#include "scripts/cli/supervisor/supervisor.h"

// Replies with `error`, or with the status if that is NULL, and drops the client.
void replies_send(supervisor *s, size_t index, const char *error);

// The same for the clients that asked for a restart of this program. Returns whether there were any.
bool replies_send_to_restarts(supervisor *s, child_kind kind, const char *error);
