// The ledger's tables in memory, brought up to date by reading only what has changed.
#pragma once

#include "common/store/ledger.h"
#include "common/store/ledger_tables.h"

typedef struct ledger_definition {
    int64_t row_id;
    dat_contract entry;
    const char *name; // as it is listed
    struct ledger_wording *wordings;
} ledger_definition;

typedef struct {
    int64_t row_id, revision;
    ledger_character character;
    struct {
        ledger_row *items; // by name
        size_t count;
    } rows;
} ledger_cached_character;

// Fill in the first fields and leave the rest zero.
typedef struct {
    arena *memory;
    const char *server; // with `guid`, the only character to read; NULL reads all
    uint32_t guid;

    ledger_boot boot; // the wall clock that its times agree with
    int64_t revision;
    VECTOR(ledger_definition *) definitions;      // by row_id
    VECTOR(ledger_cached_character *) characters; // by row_id
    size_t loads;                                 // of a character, ever
    size_t replaced;                              // characters that still take up `memory`
} ledger_cache;

// During a read of `db`. True if anything changed.
bool ledger_cache_update(ledger_cache *cache, database *db);

// Forgets all that was read. The caller may then reset `memory`.
void ledger_cache_clear(ledger_cache *cache);
