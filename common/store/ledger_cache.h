// The ledger's tables in memory, brought up to date by reading only what has changed.
#pragma once

#include "common/store/ledger_characters.h"
#include "common/store/ledger_quests.h"

typedef struct {
    ledger_quest *quest;
    seconds done_at, repeats_at;
    uint32_t stage;
    uint32_t later_stage; // once its wait is over; 0 for a held contract, which keeps its stage
} ledger_cached_row;

typedef struct {
    ledger_stored_character stored;
    struct {
        ledger_cached_row *items; // by kind, then by name
        size_t count;
    } rows;
} ledger_cached_character;

// Fill in the first fields and leave the rest zero.
typedef struct {
    arena *memory;
    ledger_filter only; // its server, character and kinds limit what is read
    bool (*keep)(const ledger_cached_row *row, void *user); // and so does this, unless it is NULL
    void *user;

    ledger_boot boot; // the wall clock that its times agree with
    int64_t revision, shared_revision;
    ledger_quests quests;
    VECTOR(ledger_cached_character *) characters; // by row
    ledger_cached_character *nobody; // has the timers of no character; NULL until something is read
    size_t loads;                    // of a character, ever
    size_t replaced;                 // characters that still take up `memory`
} ledger_cache;

// During a read of `db`. True if anything changed.
bool ledger_cache_update(ledger_cache *cache, database *db);

// Forgets all that was read. The caller may then reset `memory`.
void ledger_cache_clear(ledger_cache *cache);

static inline bool ledger_filter_has_kind(const ledger_filter *filter, ledger_kind kind) {
    return !filter->kinds || (filter->kinds & 1u << kind);
}
