// Follows a refresh on the connected instance to its end, and prints how it goes.
#pragma once

#include "scripts/cli/invocation.h"

// Fails unless the refresh succeeds. Each signal on inv->stop_signals is a `cancel_refresh`.
bool refresh_follower_run(invocation *inv, failure *why);
