// Changes the ledger's tables, inside a transaction. Each change raises the revision that readers watch.
#pragma once

#include "common/store/database.h"
#include "proto/bus/message.h"

// This boot of the machine. While it lasts, the boot clock corrects the Unix times that were stored during
// it.
typedef struct {
    char id[40];        // empty if unknown
    seconds started_at; // the wall clock less the boot clock
} ledger_boot;

ledger_boot ledger_boot_now(void);

// The least change of `started_at` that counts as a step of the wall clock.
static const seconds LEDGER_CLOCK_STEP = 2;

// Replaces a character's contracts. Their times are on the clock of `boot`; or Unix times if that is NULL.
void ledger_tables_put(database *db, const write_ledger_request *update, seconds seen_at,
                       const ledger_boot *boot);

void ledger_tables_remove(database *db, const char *server, uint32_t guid);

// After a step of the wall clock, moves the times that were stored earlier in this boot.
void ledger_tables_follow_clock(database *db, const ledger_boot *boot);

int64_t ledger_tables_raise_revision(database *db);
