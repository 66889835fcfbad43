// Reads the ledger: every character's contracts, which needs no server and no game data. Times are Unix
// times.
#pragma once

#include "common/rules/contract_text.h"

typedef struct {
    const char *server, *name;
    const char *account; // empty if unknown
    uint32_t id;
    seconds last_seen;
} ledger_character;

typedef struct {
    const ledger_character *character;
    struct ledger_definition *definition;
    uint32_t id, stage;
    seconds done_at, repeats_at; // 0 for none, or NEVER
    const contract_row *wording; // shared by like rows; a countdown in it is not this row's
    struct {
        contract_standing standing;
    } contract;
} ledger_row;

typedef struct {
    ledger_row *items; // ready first, then waiting with the soonest first, then in progress, then done
    size_t count;
    size_t ready, waiting; // how many rows are
    size_t characters;     // that hold any
    const char *problems;  // lines for the player; or empty
    bool incomplete;       // something that it should list could not be read
} ledger;

// Reads it once, as of `now`. Everything lives in `memory`.
ledger ledger_read(seconds now, arena *memory);

// The same for one character, which may be absent.
ledger ledger_read_character(const char *server, uint32_t id, seconds now, arena *memory);

// A row's texts, countdowns included.
contract_row ledger_describe(const ledger_row *row, seconds now);

// Follows the ledger as instances write it and waits end.
typedef struct ledger_reader ledger_reader;

ledger_reader *ledger_reader_new(void);
void ledger_reader_free(ledger_reader *r);

// Brings `*out` up to `now`, reading only the characters that changed. True if its rows are new; the earlier
// ones are then void. It is cheap enough for every frame.
bool ledger_reader_refresh(ledger_reader *r, seconds now, ledger *out);

// How many times it has read a character's contracts.
size_t ledger_reader_loads(const ledger_reader *r);
