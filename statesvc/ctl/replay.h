// `arwic replay`: has netd publish a capture, and waits until statesvc has applied it.
#pragma once

#include "statesvc/ctl/command.h"

bool run_replay(call *c, failure *why);
