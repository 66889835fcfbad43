// How an instance ends: lingering while a game is connected, and then stopping its programs in order.
#pragma once

#include "scripts/cli/supervisor/supervisor.h"

// Begins to end, or lingers if a game is connected. `reason` is NULL unless this is a failure.
void ending_request(supervisor *s, const char *reason);

void ending_begin(supervisor *s);  // whatever is connected
void ending_cancel(supervisor *s); // stops lingering

// Stops the programs whose turn it is. Returns whether any still runs.
bool ending_continue(supervisor *s);

// Ends one program, which is not started again.
void ending_disable(supervisor *s, child_kind kind);
