#pragma once

#include "scripts/cli/invocation.h"

// `arwic ui`. Returns only on failure.
bool window_run(invocation *inv, failure *why);
