// The ways in which the realm ends a session.
#pragma once

#include "scripts/practice_server/client.h"

// Takes the character out of the world, and sends `last_message` unless it is NULL. A timer frees the client.
void disconnect_client(client *c, const message *last_message);

void disconnect_with_error(client *c, uint32_t code);     // with a CharacterError
void disconnect_with_boot(client *c, const char *reason); // with an AccountBoot
void disconnect_wrong_version(client *c);
