// The player's own changes to the ledger: the commands of quest_log.def, and forget_character.
#pragma once

#include "common/store/database.h"
#include "proto/bus/message.h"

enum { TIMER_NAME_LIMIT = 100 }; // characters

// Whether the command makes sense, whatever the ledger holds. No I/O.
bool ledger_edits_check(const message *command, failure *why);

// Inside a transaction. False, with nothing changed, if it names a timer or a character that is not there.
// Applying it again changes nothing more.
bool ledger_edits_apply(database *db, const message *command, failure *why);
