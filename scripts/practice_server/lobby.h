// Character select.
#pragma once

#include "scripts/practice_server/client.h"

void lobby_admit(client *c); // after the handshake
void lobby_show(client *c);  // sends the character list and the server's name
void lobby_handle(client *c, const message *m);
void lobby_ping(client *c);
void lobby_refuse_name(client *c);
