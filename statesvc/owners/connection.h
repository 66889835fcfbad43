// What other owners may change of the state's `connection`.
#pragma once

#include "statesvc/machine.h"

// One request at a time awaits the server. The owner that set it handles its answer, and its timeout when
// connection_pending_expired says so. `error` is empty for success.
void connection_set_pending(machine *m, pending what, uint32_t character_id);
void connection_clear_pending(machine *m, const char *error);
bool connection_pending_expired(const machine *m, pending what);

void connection_clear_error(machine *m);
void connection_set_character(machine *m, uint32_t id, const char *name);

// Starts a login that is not the entry's own command, so that failing does not refuse the entry.
bool connection_try_login(machine *m, const login_command *given, failure *why);

// The character list has come: moves on to character select, unless the server is still checking our data.
void connection_finish_login(machine *m);

// Returns to the login screen with `reason`, which may be empty, and has netd disconnect.
void connection_end(machine *m, const char *reason);

// Makes a new session a relayed one, on the relay's server and game data.
void connection_start_relayed(machine *m);
void connection_set_coverage(machine *m, coverage seen);

// One name for a server however its address is typed: `name` if there is one, else the address in lower case
// and without the usual port.
const char *connection_server_name(const char *name, const char *address, arena *memory);

void connection_forget_server(machine *m); // and the account
void connection_taint(machine *m);
