// The command after `companion --`, which starts the player's game. Its arguments may hold a password.
#pragma once

#include "scripts/cli/invocation.h"

// Moves inv->trailing out of the process's command line, where every user of the computer can read it.
void game_command_hide(invocation *inv);

// Starts it with {host} and {port} filled in, in a session of its own, and forgets it. Does nothing if there
// is none.
bool game_command_start(invocation *inv, uint32_t port, failure *why);

void game_command_forget(invocation *inv);
