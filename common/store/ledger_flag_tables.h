// Stores a character's quest flags and the contracts that they imply, inside a transaction.
#pragma once

#include "common/store/ledger_characters.h"
#include "common/store/ledger_flags.h"

// How long the ledger remembers that a server has `@myquests` turned off.
static const seconds LEDGER_COMMAND_OFF_LASTS = 7 * 86400;

void ledger_flag_tables_put(database *db, const write_flags_request *update, const ledger_boot *boot);

// A query of flags that starts with these columns can be read by ledger_flag_tables_read.
#define LEDGER_FLAG_COLUMNS "f.name, f.count, f.changed_at, f.maximum, f.wait"

// Its name lasts until the query's next step, and its description is empty.
quest_flag ledger_flag_tables_read(sqlite3_stmt *query);

// A character's flags, without their descriptions.
ledger_flag_list ledger_flag_tables_load(database *db, int64_t character_row, arena *memory);

// `list` is a ledger_flag_list, so that this can serve a flag_source. NULL if the flag is not in it.
const quest_flag *ledger_flag_tables_find(const void *list, const char *name);
