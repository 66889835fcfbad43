// `arwic replay`: has netd publish a capture, and waits until statesvc has applied it.
#pragma once

#include "scripts/cli/command.h"

bool run_replay(call *c, failure *why);
