// What the launcher is to start, from the options of a command and the settings.
#pragma once

#include "scripts/cli/invocation.h"

typedef enum {
    LAUNCH_PLAY,      // with the login that the options ask for, if any
    LAUNCH_OFFLINE,   // with no realm and no login
    LAUNCH_COMPANION, // with no login; the command starts the relay
} launch_purpose;

typedef struct {
    launch_purpose purpose;
    bool window;
    const char *realm_data;   // the practice realm's game data; NULL for no realm
    const char *realm_owner;  // the instance whose realm it is; NULL for this one's own
    const char *realm_option; // one more for its command line, or NULL
    configure_command setup;  // the launcher adds the realm to it
    login_command login;      // a NULL account means no login, and a NULL address the realm
} launch_plan;

// Fills in all but `purpose` and `window`.
bool launch_plan_make(invocation *inv, launch_plan *plan, failure *why);
