// Passwords in the game's traffic, overwritten with asterisks. Nothing here allocates.
#pragma once

#include "proto/ace/datagram.h"

// Masks, in a message or the start of one, the arguments of a server command such as @passwd, and the
// password of an account that is given as NAME:PASSWORD. Returns whether there was either.
bool secrets_mask(side from, uint8_t *payload, size_t size);
