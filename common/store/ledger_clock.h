// Keeps the ledger's times right when the wall clock is set. A row notes the boot during which it was
// written, and while that boot lasts the boot clock corrects it.
#pragma once

#include "common/store/database.h"

typedef struct {
    char id[40];        // empty if unknown
    seconds started_at; // the wall clock less the boot clock
} ledger_boot;

ledger_boot ledger_boot_now(void);

// The least change of `started_at` that counts as a step of the wall clock.
static const seconds LEDGER_CLOCK_STEP = 2;

// With LEDGER_BOOT_VALUES as a statement's first two, LEDGER_STEP is what to add to the times in a table's
// row.
#define LEDGER_BOOT_VALUES(boot) SQL_TEXT((boot)->id[0] ? (boot)->id : NULL), SQL_REAL((boot)->started_at)
#define LEDGER_STEP(table) "iif(" table ".boot_id = ?1, ?2 - " table ".booted_at, 0)"

// Inside a transaction: after a step of the wall clock, moves the times that were stored earlier in this
// boot.
void ledger_clock_follow(database *db, const ledger_boot *boot);
