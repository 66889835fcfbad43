// The launcher: runs an instance from its start to its end, sets it up and logs it in.
#pragma once

#include "scripts/cli/supervisor/launch_plan.h"

typedef enum {
    LAUNCHER_FOREGROUND, // prints where its parent does, and takes its parent's end as a stop signal
    LAUNCHER_DETACHED,   // prints to its log, and outlives its parent
    LAUNCHER_PRIVATE,    // prints to its log, and takes its parent's end as a stop signal
} launcher_mode;

// One datagram from the launcher to its parent.
typedef struct {
    enum {
        NEWS_NONE,
        NEWS_STARTED,   // the instance's bus answers
        NEWS_LINGERING, // it was asked to end, and goes on detached while a game is connected
        NEWS_FAILED,    // it is about to exit
    } kind;
    failure text; // for the player
} launcher_news;

// The whole life of a newly forked launcher. `channel` is a socket to its parent.
_Noreturn void launcher_run(invocation *inv, const launch_plan *plan, launcher_mode mode, int channel);
