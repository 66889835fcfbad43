// The ledger's table of characters, and the revisions that readers watch.
#pragma once

#include "common/store/ledger.h"
#include "common/store/ledger_clock.h"

// Writing, inside a transaction.

int64_t ledger_characters_raise_revision(database *db);

// For a change that may show in every character's rows.
void ledger_characters_raise_shared_revision(database *db);

// Adds or updates a character, and returns its row. Empty texts keep what is stored. `boot` may be NULL.
int64_t ledger_characters_put(database *db, const ledger_character *c, const ledger_boot *boot);

// Has readers load this row again.
void ledger_characters_touch(database *db, int64_t row);

// Reading.

typedef struct {
    int64_t row, revision;
    ledger_character character;
    seconds booted_at;    // corrected; 0 if it was imported
    seconds clock_offset; // ours less the server's
} ledger_stored_character;

// The characters that the filter's server and id let through, in the order of their rows.
sqlite3_stmt *ledger_characters_query(database *db, const ledger_filter *filter, const ledger_boot *boot);

// The query's present row. Its first two columns are `row` and `revision`.
ledger_stored_character ledger_characters_read(sqlite3_stmt *query, arena *memory);

bool ledger_characters_match(const ledger_character *c, const ledger_filter *filter);
int ledger_characters_compare(const ledger_character *a, const ledger_character *b); // by server, then name

typedef struct {
    ledger_stored_character *items; // by server, then name
    size_t count;
} ledger_stored_characters;

ledger_stored_characters ledger_characters_list(database *db, const ledger_filter *filter, arena *memory);

// How long one read waits for another process's lock.
static const seconds LEDGER_READ_PATIENCE = 2;
