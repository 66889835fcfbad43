// The server's side of the handshake.
#pragma once

#include "scripts/practice_server/client.h"

void login_take_request(realm *r, peer_address from, const datagram *d);
void login_take_connect_response(realm *r, peer_address from, const datagram *d);
