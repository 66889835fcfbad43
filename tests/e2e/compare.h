// Comparing two runs.
#pragma once

#include <jansson.h>

// Both are as `arwic state` prints them. Of a stamp, and of the server's clock, only whether it is set
// counts, and when files are written does not. `ignored` lists paths such as "connection.live", and ends with
// NULL.
void assert_same_state(json_t *a, json_t *b, const char *const *ignored);
