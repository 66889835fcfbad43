// Durations as people type them.
#pragma once

#include <stdbool.h>

#include "common/base/clock.h"
#include "common/base/failure.h"

static const seconds DURATION_LIMIT = 3650 * 86400;

// "20h", "1d 2h30m", "1.5 hours", "2 weeks, 3 days and 1 min", "1h30" or "19:59:30". A bare number and "1:30"
// could mean two things, and are refused.
bool duration_parse(const char *typed, seconds *out, failure *why);
