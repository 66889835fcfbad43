// Group fixtures that put the sample set which the build made in *state.
#pragma once

#include "common/dat/set.h"
#include "tests/support/support.h"

int open_built_set(void **state);
int close_built_set(void **state);
