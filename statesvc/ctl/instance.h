// Whether an instance is running.
#pragma once

#include "common/base/failure.h"

bool instance_is_running(void);
bool instance_require(failure *why); // the same, failing with how to start one
