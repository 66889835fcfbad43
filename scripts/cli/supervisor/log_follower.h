// `arwic logs --follow`: prints what is added to the logs, across rotations.
#pragma once

#include <sys/types.h>

#include "common/base/failure.h"

typedef struct {
    const char *program;
    off_t printed; // how much of its log has been dealt with
    int fd;        // for log_follower_run's use
} followed_log;

// Returns only on failure. Of several logs, each run of lines is headed with its path.
bool log_follower_run(followed_log *logs, size_t count, failure *why);
