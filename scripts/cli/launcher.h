// The launcher: runs an instance from its start to its end, sets it up and logs it in.
#pragma once

#include <sys/types.h>

#include "scripts/cli/command.h"

typedef struct {
    bool window;
    const char *realm_data;  // the practice realm's game data; NULL for no realm
    configure_command setup; // the launcher adds the realm to it
    login_command login;     // none when the account is NULL, and to the realm when the address is
} launch_plan;

// Returns when the instance has ended.
bool launch(call *c, const launch_plan *plan, failure *why);

// Returns when the instance's bus answers, with the launcher's pid; or -1. Unless `lasting`, the launcher
// ends when this process does.
pid_t launch_detached(call *c, const launch_plan *plan, bool lasting, failure *why);

extern const char PRACTICE_ACCOUNT[];

// `account` may be NULL for the entry's own.
login_command login_to_offered(const server_entry *entry, const char *account);
