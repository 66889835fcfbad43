// Ending a connection, with the cause and its cure in words for the player.
#pragma once

#include "statesvc/machine.h"

// Returns to the login screen. The reason also names any request whose outcome is now unknown.
__attribute__((format(printf, 2, 3))) void disconnect_with_reason(machine *m, const char *format, ...);
