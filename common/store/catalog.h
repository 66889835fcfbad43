// The catalogue: every contract in the game data, and where one character stands with it.
#pragma once

#include "common/store/ledger_flags.h"

// What the ledger adds to a session's state. Load it again when the character or `storage->version` changes.
typedef struct {
    ledger_favourites favourites;
    seconds listed_at;    // of the character's stored flags; 0 if there is no whole list to fall back on
    seconds clock_offset; // ours less the server's, then
    ledger_flag_list flags;
} catalog_stored;

// An injected or replayed session gets the favourites alone. A failure leaves `out` fit for use.
bool catalog_load(const app_state *s, catalog_stored *out, arena *memory, failure *why);

typedef struct {
    contract_row contract; // where nothing is known, its stage is 0 and its status "Unknown"
    bool held, known, favourite;
    seconds ready_at; // Unix time at which its wait ends or ended; 0 for none, or NEVER
    seconds known_at; // Unix time; 0 where nothing is known
} catalog_row;

typedef struct {
    catalog_row *items; // by name
    size_t count;
} catalog_rows;

typedef struct {
    const app_state *state;
    const catalog_stored *stored;
    const dat_contract_table *table; // or NULL
    const char *search;              // in the name, the NPCs or the description, or "#ID"; or NULL
    seconds now;                     // clock_now(), as each row's `changes_at` is
} catalog_desc;

// It reads no file. Held contracts that the game data lacks are listed too.
catalog_rows catalog_list(const catalog_desc *desc, arena *memory);

// Whether catalog_desc's `search` finds this contract.
bool catalog_mentions(const contract_row *row, const char *search);
