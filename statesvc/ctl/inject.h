// `arwic inject`.
#pragma once

#include "statesvc/ctl/command.h"

bool run_inject(call *c, failure *why);
