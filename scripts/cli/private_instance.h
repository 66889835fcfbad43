// An instance with no window in a temporary home, which leaves the user's files and clients alone.
#pragma once

#include "scripts/cli/supervisor/launch_plan.h"

typedef bool private_instance_job(invocation *inv, failure *why);

// Starts one, runs `job`, and removes the instance and its home. A stop signal
// makes the job's waits fail.
bool private_instance_run(invocation *inv, launch_purpose purpose, private_instance_job *job, failure *why);
