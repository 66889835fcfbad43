// The fixture's figures.
#pragma once

#include "common/dat/set.h"
#include "proto/bus/messages.h"
#include "tests/support/support.h"

// A new JSON array: for each of several looks, what other readers of the fixture make of them.
json_t *fixture_appearances(void);

appearance fixture_looks(size_t index);
dat_set *fixture_open(const char *folder); // NULL for the fixture itself

// The folder of a copy of the fixture in which this file is garbage.
file_path fixture_with_damaged(dat_id id);
