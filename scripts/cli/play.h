// The commands that start an instance or log one in.
#pragma once

#include <sys/types.h>

#include "scripts/cli/command.h"

bool run_bare(call *c, failure *why); // `arwic` with no command
bool run_play(call *c, failure *why);
bool run_login(call *c, failure *why);
bool run_demo(call *c, failure *why);

// A headless instance on the login screen, which ends when this process does. Gives its launcher, or -1.
pid_t start_private_instance(call *c, failure *why);

// Logs the attached instance in to its practice realm and waits for the outcome. `account` may be NULL.
bool log_in_to_practice(call *c, const char *account, failure *why);
