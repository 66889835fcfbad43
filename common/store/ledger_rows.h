// Words the ledger's rows and puts them in order. No I/O.
#pragma once

#include "common/store/ledger_cache.h"

// The cache's rows that pass `filter`, as of `now`. The lists live in `memory`, and what they point to in the
// cache.
ledger ledger_rows_list(ledger_cache *cache, const ledger_filter *filter, seconds now, arena *memory);

// When a row's wait ends, or its time to finish runs out; NEVER if it has neither.
seconds ledger_rows_deadline(const ledger_cached_row *row);

// For a cache that kept only rows that have one.
ledger_deadlines ledger_rows_deadlines(ledger_cache *cache);
