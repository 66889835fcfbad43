// The ledger: each character's contracts with wall-clock deadlines, one self-contained file a character,
// so that reading it needs no server and no game data, and clients never share a file.
#pragma once

#include "common/rules/contract_text.h"

typedef struct {
    const char *server, *character;
    uint32_t character_id;
    uint32_t owner;     // the character's place among them all, by server and then by name
    held_contract held; // counted from the Unix epoch
    contract_row contract;
} ledger_row;

typedef struct {
    ledger_row *items; // ready first, then waiting with the soonest first, then in progress, then done
    size_t count;
    size_t characters;    // that hold any
    const char *problems; // a line for each file that was set aside or is from a later version; or empty
} ledger;

// Reads every entry as of the Unix time `now`. Everything lives in `memory`.
ledger ledger_read(seconds now, arena *memory);

// The same for one character, whose entry may be absent.
ledger ledger_read_character(const char *server, uint32_t id, seconds now, arena *memory);

// Brings the texts and the order up to a later time, without reading the files again.
void ledger_advance(ledger *l, seconds now);

// Changes whenever any client writes an entry.
uint64_t ledger_revision(void);

// The contracts of the character in the world, with their texts from `table`, which may be NULL. No I/O.
write_ledger_request ledger_update_of(const app_state *s, const dat_contract_table *table, arena *memory);
bool ledger_store(const write_ledger_request *update, failure *why);

// Replaces the entry of the character in the world. `table` may be NULL. False when there is something to
// tell the player: it could not be written, or a damaged one was set aside first.
bool ledger_write(const app_state *s, const dat_contract_table *table, failure *why);

// Removes a character's entry, until it next enters the world.
bool ledger_forget(const char *server, uint32_t id, failure *why);
