// The save file's format.
#pragma once

#include "scripts/practice_server/census.h"

enum { CENSUS_VERSION = 1 };

typedef enum { CENSUS_READ, CENSUS_DAMAGED, CENSUS_TOO_NEW } census_reading;

// Adds to `out`, which must be closed whatever the outcome. `why` says what is damaged.
census_reading census_from_json(span text, census *out, failure *why);

char *census_to_json(const census *c); // released with free()
