// Whether an instance is running, stopping it, and the lock by which a launcher owns its runtime folder.
#pragma once

#include "common/base/clock.h"
#include "common/base/paths.h"

bool instance_is_running(void);
bool instance_require_running(failure *why); // the same; the failure says how to start one

// Lets a launcher that was suspended run again.
void instance_resume(void);

// Returns when every process of the instance has ended, with or without a launcher. Fails if the launcher
// did, as it does when changes stay unsaved. Without `force`, a launcher ends only once its games have left.
bool instance_stop(bool force, seconds deadline, failure *why);

typedef struct {
    file_path folder;
    int folder_fd; // holds the locks
    int listener;  // the control socket
    int watch; // readable when something is removed from the folder; -1 if the system has no watch to spare
} instance_lock;

// Makes this process the instance's only launcher, and clears what an earlier one left.
bool instance_acquire(instance_lock *lock, failure *why);

// Whether the folder has been removed or emptied, so that no command can reach the instance. Drains `watch`.
bool instance_is_lost(const instance_lock *lock);

// `error` is empty, or why the launcher failed; instance_require_running reports it until the next start.
void instance_release(instance_lock *lock, const char *error);

// Removes everything in one of an instance's private folders, following no links.
void instance_empty_folder(const char *path);
