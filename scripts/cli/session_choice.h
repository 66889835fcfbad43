// --character: which of an instance's sessions a command is about.
#pragma once

#include "scripts/cli/invocation.h"

// Has inv->bus follow the session whose character, or else whose account, --character names. Does nothing
// without the option. The failure lists who is connected.
bool session_choice_follow(invocation *inv, failure *why);

// With several sessions and no --character, says on standard error which is meant.
void session_choice_report(invocation *inv);

// With --character, callbacks that get only the messages of the session followed. `callbacks` may be NULL.
bus_client_desc session_choice_filter(invocation *inv, const bus_client_desc *callbacks);
