#include "scripts/cli/live_guard.h"

bool live_guard_check(const invocation *inv, failure *why) {
    const app_state *own = bus_session_state(inv->bus, 0);
    bool live = own->connection->live || own->relay->live;
    if (!live || invocation_has_option(inv, "--into-live")) return true;
    return failed(why,
                  "Arwic has a live connection, and this would stop its ledger until the next login; use "
                  "another instance (`arwic play --offline --instance NAME`), or add --into-live");
}
