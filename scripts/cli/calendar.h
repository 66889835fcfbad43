// `contracts --all --ics`: the ledger's contracts as an iCalendar file.
#pragma once

#include "scripts/cli/invocation.h"

// Prints an event for each contract that the options let through and that has a wait or a time limit.
bool calendar_run(invocation *inv, failure *why);
