// Where a client's messages and timers enter the realm.
#pragma once

#include "scripts/practice_server/client.h"

// The channel's `deliver`; `user` is the client.
void dispatch_message(void *user, span payload);

// Runs the timers that are due, which may free the client.
void dispatch_timers(client *c);
