// The launcher: runs an instance from its start to its end, sets it up and logs it in.
#pragma once

#include <sys/types.h>

#include "scripts/cli/supervisor/launch_plan.h"

// Returns when the instance has ended.
bool launcher_run(invocation *inv, const launch_plan *plan, failure *why);

typedef enum { LAUNCHER_OUTLIVES_PARENT, LAUNCHER_ENDS_WITH_PARENT } launcher_lifetime;

// Runs the launcher in a new process. Returns its pid once the instance's bus answers, or -1.
pid_t launcher_start_detached(invocation *inv, const launch_plan *plan, launcher_lifetime lifetime,
                              failure *why);
