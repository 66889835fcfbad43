// Which of the ledger's deadlines the player has been told of. Callers take turns, under ledger_notices_lock.
#pragma once

#include "common/store/ledger.h"

// How long before a time limit runs out the player is warned.
static const seconds NOTICE_LEAD = 15 * 60;

// When the player is to be told.
seconds ledger_notices_due_at(const ledger_deadline *deadline);

// A descriptor that holds the lock until it is closed; or -1, and `why` is empty if another process has it.
int ledger_notices_lock(failure *why);

// No deadline up to `*out` is left to tell of.
bool ledger_notices_horizon(seconds now, seconds *out, failure *why);

// Keeps those of `deadlines` that are due and untold, and notes that they are owed to the player.
bool ledger_notices_keep_owed(ledger_deadlines *deadlines, seconds now, failure *why);

// Notes that all that was owed at `now` has been told.
bool ledger_notices_mark_told(seconds now, failure *why);
