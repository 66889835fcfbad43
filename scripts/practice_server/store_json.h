// The save file's format.
#pragma once

#include "scripts/practice_server/store.h"

enum { STORE_VERSION = 3 };

typedef enum { STORE_READ, STORE_DAMAGED, STORE_TOO_NEW } store_read_result;

// Adds to `out`, which must be closed whatever the outcome. `why` says what is damaged.
store_read_result store_from_json(span text, store *out, failure *why);

char *store_to_json(const store *s); // released with free()
