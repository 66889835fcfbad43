// Values in the state by a path, and how they are compared with what a test wrote.
#pragma once

#include "proto/bus/state.h"

// "connection.phase", "contracts[id=7].stage", "chat[-1].text". A row or an item that is not there is null.
// Released with json_decref. NULL for a mistake, which is told with the valid names.
json_t *state_path_value(const app_state *s, const char *path, arena *memory, failure *why);

// An object matches if the members that `wanted` has do. A number may be written as "0x..." on either side.
bool state_value_matches(const json_t *wanted, const json_t *got, double within);
