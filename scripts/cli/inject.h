// `arwic inject`.
#pragma once

#include "scripts/cli/command.h"

bool run_inject(call *c, failure *why);
