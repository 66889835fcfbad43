// Keeps recordings and captures out of a real game, whose ledger they would stop until the next login.
#pragma once

#include "scripts/cli/invocation.h"

// clang-format off
#define INTO_LIVE_OPTION {"--into-live", NULL, "Allow it during a real connection, which stops the ledger until the next login."}
// clang-format on

// Fails if the instance on inv->bus has a real connection, unless the command was given --into-live.
bool live_guard_check(const invocation *inv, failure *why);
