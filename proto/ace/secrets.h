// Passwords in the game's traffic, overwritten with asterisks. Nothing here allocates.
#pragma once

#include "proto/ace/datagram.h"

// Masks, in a message or the start of one, the arguments of a server command such as @passwd, and the
// password of an account that is given as NAME:PASSWORD. Returns whether there was either.
bool secrets_mask(side from, uint8_t *payload, size_t size);

// The same for a datagram's fragments. A later piece of a client's long action does not show what it belongs
// to, so it is masked whole unless the first piece came before it and was harmless. `harmless_message` keeps
// that message's number between calls, and starts as 0.
bool secrets_mask_fragments(side from, uint8_t *fragments, size_t size, uint32_t *harmless_message);
