// Words the ledger's rows and puts them in order. No I/O.
#pragma once

#include "common/store/ledger_cache.h"

size_t ledger_rows_count(const ledger_cache *cache);

// The cache's rows as of `now`, in `items`, which has room for them all.
ledger ledger_rows_list(ledger_cache *cache, seconds now, ledger_row *items);
