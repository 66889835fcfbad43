// The practice realm: a small server with ACE's protocol and ACE's quirks. The caller owns the sockets and
// the clock.
#pragma once

#include "scripts/practice_server/options.h"
#include "scripts/practice_server/transport.h"

typedef struct realm realm;

// Copies the options. NULL when the game data or the save file cannot be used.
realm *realm_open(const realm_options *options, realm_transport transport, seconds now, failure *why);

// Tells each client that the server is shutting down, and saves.
void realm_close(realm *r, seconds now);

void realm_receive(realm *r, realm_port at, peer_address from, span bytes, seconds now);

// Does what is due, transmits and saves. Call it after a burst of the above, and by the time that it returns.
seconds realm_step(realm *r, seconds now);

size_t realm_illegal_steps(const realm *r); // that --check-steps has found
