// The known servers, by whose names commands take and show a server.
#pragma once

#include "common/store/servers.h"
#include "scripts/cli/invocation.h"

// The address that --server means, or NULL. Leaves the known servers in `known`.
const char *server_names_resolve(invocation *inv, const settings *saved, known_servers *known, failure *why);

// What to call the server that has this name in the ledger.
const char *server_names_shown(invocation *inv, const char *key);
