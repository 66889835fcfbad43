// Reads the history of completions.
#pragma once

#include "common/store/ledger.h"

typedef struct {
    ledger_character character;
    uint32_t contract; // 0 for a flag that belongs to none
    const char *flag;  // or empty
    const char *name;
    seconds at;       // when it was done; or first seen done, if no flag has told
    seconds ready_at; // when it could be done again; 0 if it does not repeat, or NEVER
    bool favourite;
} ledger_completion;

typedef struct {
    ledger_completion *items; // the latest first
    size_t count;
} ledger_history;

// At most `limit` of them. The filter's `kinds`, `held` and `ready` do not count.
bool ledger_history_read(const ledger_filter *filter, size_t limit, ledger_history *out, arena *memory,
                         failure *why);
