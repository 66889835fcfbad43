// A character's held and implied contracts, packed into one value in the order of their names. It repeats
// two tables, and is read several times faster.
#pragma once

#include "common/store/ledger_characters.h"

typedef struct {
    uint32_t definition;
    uint32_t stage;
    uint32_t later_stage;        // once its wait is over; 0 for a held contract
    seconds done_at, repeats_at; // 0 for none, or NEVER
} ledger_summary_row;

enum { LEDGER_SUMMARY_ROW_SIZE = 28 };

// Inside a transaction, after a change to either table.
void ledger_summary_write(database *db, int64_t character_row);

// It lasts until the next call.
reader ledger_summary_open(database *db, int64_t character_row);
ledger_summary_row ledger_summary_next(reader *summary, const ledger_stored_character *c);
