#include "scripts/cli/live_guard.h"

bool live_guard_check(const invocation *inv, failure *why) {
    if (invocation_has_option(inv, "--into-live") || !bus_state(inv->bus)->connection->live) return true;
    return failed(why,
                  "Arwic has a live connection, and this would stop its ledger until the next login; use "
                  "another instance (`arwic play --offline --instance NAME`), or add --into-live");
}
