// The launcher as the command that starts it sees it. The launcher is always a process in a session of its
// own, so that a command in the foreground can give the terminal back while games are still relayed.
#pragma once

#include <sys/types.h>

#include "scripts/cli/supervisor/launcher.h"

typedef struct {
    pid_t pid;
    int channel; // on which it sends launcher_news
} launcher_process;

// Call it before anything starts a thread. In LAUNCHER_FOREGROUND it also sets inv->stop_signals.
bool launcher_process_start(launcher_process *p, invocation *inv, const launch_plan *plan, launcher_mode mode,
                            failure *why);

// Waits until the instance's bus answers. On failure the launcher has ended.
bool launcher_process_await_start(launcher_process *p, invocation *inv, failure *why);

// Passes stop signals on, until the launcher ends or lingers. Fails if it does.
bool launcher_process_wait(launcher_process *p, invocation *inv, failure *why);

// Asks it to end, and waits until it has ended or lingers.
void launcher_process_end(launcher_process *p, invocation *inv);
