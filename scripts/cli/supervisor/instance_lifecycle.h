// Whether an instance is running, stopping it, and the lock by which a launcher owns its runtime folder.
#pragma once

#include "common/base/clock.h"
#include "common/base/paths.h"

bool instance_is_running(void);
bool instance_require_running(failure *why); // the same; the failure says how to start one

// Returns when every process of the instance has ended, with or without a launcher.
bool instance_stop(seconds deadline, failure *why);

typedef struct {
    file_path folder;
    int folder_fd; // holds the locks
    int listener;  // the control socket
} instance_lock;

// Makes this process the instance's only launcher, and clears what an earlier one left.
bool instance_acquire(instance_lock *lock, failure *why);

// `error` is empty, or why the launcher failed; instance_require_running reports it until the next start.
void instance_release(instance_lock *lock, const char *error);

// Removes everything in one of an instance's private folders, following no links.
void instance_empty_folder(const char *path);
