// What the launcher is to start, from the options of `arwic play` and the settings.
#pragma once

#include "scripts/cli/invocation.h"

typedef struct {
    bool window;
    const char *realm_data;  // the practice realm's game data; NULL for no realm
    configure_command setup; // the launcher adds the realm to it
    login_command login;     // a NULL account means no login, and a NULL address the realm
} launch_plan;

// Fills in all but `window`.
bool launch_plan_make(invocation *inv, launch_plan *plan, failure *why);
