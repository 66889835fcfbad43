// The commands that tell how far an instance has come, and wait for it to come further.
#pragma once

#include "scripts/cli/command.h"

bool run_status(call *c, failure *why);
bool run_wait(call *c, failure *why);
