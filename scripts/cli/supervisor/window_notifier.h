// The notifier that an instance runs once it has had a window. Nothing else depends on it.
#pragma once

#include <stdbool.h>
#include <sys/types.h>

// A zeroed one has not started.
typedef struct {
    bool started;
    pid_t pid; // 0 when it is not running
} window_notifier;

// Starts it when it is first wanted, and reaps it if it has ended. Call it on SIGCHLD.
void window_notifier_step(window_notifier *n, bool wanted);

void window_notifier_stop(window_notifier *n);
