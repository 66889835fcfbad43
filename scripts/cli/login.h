// Builds a login from --practice, --server and --account, and logs the running instance in.
#pragma once

#include "common/store/settings.h"
#include "scripts/cli/invocation.h"

extern const char LOGIN_PRACTICE_ACCOUNT[];

// Fails with a usage error if --practice, --server, --offline and --account do not go together.
bool login_check_options(invocation *inv, failure *why);

// The login that --server asks for, with its password. `dat_dir` is the game data that the player named; if
// it is empty, the game's own is looked for. The sample data is used only when it is named.
bool login_for_server(invocation *inv, const char *dat_dir, const settings *saved, login_command *login,
                      failure *why);

// The login for a server that the instance offers. `account` may be NULL for the entry's own.
login_command login_for_entry(const server_entry *entry, const char *account);

// The realm that the connected instance offers, until the bus is next pumped; or NULL.
const server_entry *login_practice_realm(const invocation *inv, failure *why);

// These log the connected instance in, and wait for the outcome. `account` may be NULL.
bool login_send(invocation *inv, const login_command *login, failure *why);
bool login_to_practice_realm(invocation *inv, const char *account, failure *why);
