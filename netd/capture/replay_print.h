// A capture as the lines of a recording: the events that a replay of all of it publishes.
#pragma once

#include <stdio.h>

#include "common/base/failure.h"

// `path` is absolute. What the capture lacks is the `error` of the last line, and no failure.
bool replay_print(const char *path, FILE *out, failure *why);
